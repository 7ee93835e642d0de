package example.gems;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** What .ci/gdx cannot do in a shell. */
final class Probe {
    private Probe() {}

    /** With no argument, prints two free UDP ports. With a screenshot, prints how many pixels have each thing's colour. */
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            try (DatagramSocket a = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                    DatagramSocket b = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
                System.out.println(a.getLocalPort() + " " + b.getLocalPort());
            }
            return;
        }
        BufferedImage picture = ImageIO.read(new File(args[0]));
        int[] pixels = picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
        for (String thing : new String[] {"red", "blue", "lawn", "sensor"}) {
            System.out.println(thing + " "
                    + Arrays.stream(pixels).filter(rgb -> is(thing, rgb)).count());
        }
    }

    private static boolean is(String thing, int rgb) {
        int red = rgb >> 16 & 255;
        int green = rgb >> 8 & 255;
        int blue = rgb & 255;
        return switch (thing) {
            case "red" -> red > 3 * green && red > 3 * blue;
            case "blue" -> blue > 4 * red && blue > 3 * green / 2;
            case "lawn" -> green > 4 * red / 3 && green > 2 * blue && red > 30;
            default -> red > 250 && green > 250 && blue < 5;
        };
    }
}
