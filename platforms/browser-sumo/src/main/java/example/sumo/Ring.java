package example.sumo;

import dev.millistep.Entity;
import dev.millistep.Shape;
import dev.millistep.Vec;
import dev.millistep.World;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.dom.html.HTMLCanvasElement;

/** Draws the match from above. */
final class Ring {
    private static final int REACH = Sumo.PLATFORM_RADIUS + 1500;

    private final CanvasRenderingContext2D pen;
    private final int ownSlot;

    Ring(HTMLCanvasElement canvas, int ownSlot) {
        this.ownSlot = ownSlot;
        pen = (CanvasRenderingContext2D) canvas.getContext("2d");
        double middle = canvas.getWidth() / 2.0;
        pen.setTransform(middle / REACH, 0, 0, middle / REACH, middle, middle);
    }

    void draw(World world) {
        pen.clearRect(-REACH, -REACH, 2 * REACH, 2 * REACH);
        for (Entity body : world.entities()) {
            if (body.definition().colliders().isEmpty()) continue;
            Shape shape = body.definition().colliders().get(0).shape();
            Vec forward = body.forward();
            pen.save();
            pen.translate(body.x(), body.z());
            pen.rotate(-Math.atan2(forward.x(), forward.z()));
            pen.setFillStyle(colour(body));
            pen.beginPath();
            if (shape.type() == Shape.Type.BOX) {
                Vec size = shape.size();
                pen.rect(-size.x() / 2.0, -size.z() / 2.0, size.x(), size.z());
            } else {
                pen.arc(0, 0, shape.r(), 0, 2 * Math.PI);
            }
            pen.fill();
            pen.restore();
        }
    }

    private String colour(Entity body) {
        if ("runner".equals(body.kind())) return body.owner() == ownSlot ? "#6fdc8c" : "#ff8f87";
        return "platform".equals(body.name()) ? "#39404d" : "#c9a66b";
    }
}
