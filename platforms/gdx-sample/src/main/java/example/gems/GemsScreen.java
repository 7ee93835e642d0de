package example.gems;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.PerspectiveCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.millistep.World;
import dev.millistep.gdx.DebugDrawer;
import dev.millistep.gdx.Poses;
import dev.millistep.gdx.TickClock;
import dev.millistep.render.BodyView;
import dev.millistep.render.WorldView;
import java.util.List;
import java.util.zip.Deflater;

/** Draws a match or a replay, from behind one player. */
final class GemsScreen extends ScreenAdapter {
    private static final Vector3 EYE = new Vector3(0, 13, 18);

    private final Mode mode;
    private final WorldView view;
    private final Figures figures = new Figures();
    private final Shadows shadows = new Shadows();
    private final DebugDrawer debug = new DebugDrawer();
    private final ModelBatch models = new ModelBatch();
    private final SpriteBatch sprites = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();
    private final Environment light = new Environment();
    private final PerspectiveCamera camera = new PerspectiveCamera(50, 1, 1);
    private final Vector3 player = new Vector3(0, 1, 7);
    private final Vector3 focus = new Vector3(player);
    private boolean showPhysics;

    GemsScreen(Mode mode) {
        this.mode = mode;
        view = WorldView.of(mode.world());
        light.set(ColorAttribute.createAmbientLight(0.45f, 0.45f, 0.5f, 1));
        light.add(new DirectionalLight().set(0.7f, 0.68f, 0.6f, -0.45f, -0.8f, -0.3f));
        camera.direction.set(EYE).scl(-1).nor();
    }

    @Override
    public void render(float seconds) {
        long millis = TickClock.millis();
        view.update(millis, mode.update(millis));
        figures.follow(view);
        aim(seconds);

        ScreenUtils.clear(0.16f, 0.2f, 0.27f, 1, true);
        models.begin(camera);
        figures.render(models, light);
        models.end();
        shadows.draw(mode.world(), view, camera);
        if (Gdx.input.isKeyJustPressed(Keys.F1)) showPhysics = !showPhysics;
        if (showPhysics) debug.draw(mode.world(), view, camera);
        drawText(mode.world());

        if (Gdx.input.isKeyJustPressed(Keys.F12)) saveScreenshot();
        if (Gdx.input.isKeyJustPressed(Keys.ESCAPE)) Gdx.app.exit();
    }

    private void aim(float seconds) {
        for (BodyView body : view.bodies()) {
            if (body.owner() == mode.slot()) Poses.toVector(body, player);
        }
        focus.lerp(player, 1 - (float) Math.exp(-6 * seconds));
        // It stays nearer the middle than the player does, to keep the garden in sight.
        camera.position.set(focus).scl(0.5f).add(EYE);
        camera.update();
    }

    private void drawText(World world) {
        long seconds = Math.max(0, Gems.ticksLeft(world) + world.tickRate() - 1) / world.tickRate();
        String score = "red " + Gems.score(world, 0) + "    blue " + Gems.score(world, 1) + "    " + seconds + " s";
        sprites.begin();
        font.draw(sprites, score + "    " + mode.status(), 12, camera.viewportHeight - 12);
        font.draw(sprites, mode.keys() + "    F1: physics    F12: screenshot    Esc: quit", 12, 24);
        sprites.end();
    }

    private static void saveScreenshot() {
        FileHandle file = Gdx.files.local("gems-1.png");
        for (int i = 2; file.exists(); i++) file = Gdx.files.local("gems-" + i + ".png");
        Pixmap picture = Pixmap.createFromFrameBuffer(
                0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
        try {
            PixmapIO.writePNG(file, picture, Deflater.DEFAULT_COMPRESSION, true);
            System.out.println("saved " + file);
        } catch (GdxRuntimeException failure) {
            System.err.println("gems: " + failure.getMessage());
        } finally {
            picture.dispose();
        }
    }

    @Override
    public void resize(int width, int height) {
        if (width == 0 || height == 0) return;
        camera.viewportWidth = width;
        camera.viewportHeight = height;
        sprites.getProjectionMatrix().setToOrtho2D(0, 0, width, height);
    }

    @Override
    public void dispose() {
        view.close();
        List.of(figures, shadows, debug, models, sprites, font).forEach(Disposable::dispose);
    }
}
