package dev.millistep.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millistep.model.Gltf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * As {@link ObjFuzzer}, for glTF. An input that has JSON, a zero byte and data is first made into a .glb with right lengths. Any
 * other is tried as it is.
 */
public final class GltfFuzzer {
    private GltfFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        int end = new String(input, ISO_8859_1).indexOf(0);
        boolean isLoose = end > 0 && input[0] == '{';
        ObjFuzzer.bake(
                "fuzzed.glb",
                isLoose
                        ? Gltf.glb(Arrays.copyOf(input, end), Arrays.copyOfRange(input, end + 1, input.length))
                        : input);
    }

    static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Gltf file : List.of(Gltf.ofCubes(), Gltf.ofPosedWedges())) {
            String loose = new String(file.json(), ISO_8859_1) + '\0' + new String(file.data(), ISO_8859_1);
            seeds.addAll(List.of(loose.getBytes(ISO_8859_1), file.glb(), file.embedded()));
        }
        return seeds;
    }
}
