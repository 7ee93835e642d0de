package example.gems;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import dev.millistep.Collider;
import dev.millistep.Shape;
import dev.millistep.gdx.Poses;
import dev.millistep.gdx.ShapeModels;
import dev.millistep.render.BodyView;
import dev.millistep.render.WorldView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps models for the bodies of a view. A game with art would choose them by kind, where this makes them from the shapes. */
final class Figures implements Disposable {
    private static final Collider VISOR = Collider.box(300, 200, 500).at(300, 500, 0);

    /** By the kinds of the bodies, and the names of the level's parts. */
    private static final Map<String, String> COLOURS = Map.of(
            "player0", "e5383b", "player1", "2f6df6", "gem", "ffd60a", "crate", "b07d48", "barrel", "7b5ea7", "ball",
            "f4f1ea", "lawn", "6aa84f", "mound", "86b85c", "stairs", "d9c7a0", "ramp", "d9c7a0");

    private record Piece(ModelInstance instance, Matrix4 onBody) {}

    private final Map<Shape, Model> models = new HashMap<>();
    private final Map<BodyView, List<Piece>> figures = new LinkedHashMap<>();

    /** Call it after each update of the view. */
    void follow(WorldView view) {
        for (BodyView body : view.gone()) figures.remove(body);
        for (BodyView body : view.spawned()) figures.put(body, pieces(body));
        figures.forEach((body, pieces) -> {
            for (Piece piece : pieces) {
                Poses.toMatrix(body, piece.instance.transform).mul(piece.onBody);
            }
        });
    }

    void render(ModelBatch batch, Environment light) {
        for (List<Piece> pieces : figures.values()) {
            for (Piece piece : pieces) batch.render(piece.instance, light);
        }
    }

    private List<Piece> pieces(BodyView body) {
        List<Piece> pieces = new ArrayList<>();
        if ("garden".equals(body.kind())) {
            Gems.GARDEN.parts().forEach(part -> pieces.add(piece(part.collider(), colour(part.name()))));
            return pieces;
        }
        boolean player = "player".equals(body.kind());
        Color colour = colour(String.valueOf(player ? body.name() : body.kind()));
        for (Collider collider : body.entity().definition().colliders()) pieces.add(piece(collider, colour));
        if (player) pieces.add(piece(VISOR, Color.DARK_GRAY));
        return pieces;
    }

    private Piece piece(Collider collider, Color colour) {
        ModelInstance instance = new ModelInstance(models.computeIfAbsent(collider.shape(), ShapeModels::of));
        instance.materials.first().set(ColorAttribute.createDiffuse(colour));
        return new Piece(instance, Poses.toMatrix(collider, new Matrix4()));
    }

    private static Color colour(String name) {
        return Color.valueOf(COLOURS.getOrDefault(name, "b3aca0"));
    }

    @Override
    public void dispose() {
        models.values().forEach(Model::dispose);
    }
}
