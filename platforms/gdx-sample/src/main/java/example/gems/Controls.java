package example.gems;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;

/** Turns the keyboard into the rules' inputs. */
final class Controls {
    static final String KEYS = "arrows or WASD: walk    Space: jump";

    /** A tap can fall between two ticks, so it is kept until one has taken it. */
    private boolean jumpTapped;

    /** Call it in every frame. */
    void poll() {
        jumpTapped |= Gdx.input.isKeyJustPressed(Keys.SPACE);
    }

    int[] input() {
        int x = held(Keys.RIGHT, Keys.D) - held(Keys.LEFT, Keys.A);
        int z = held(Keys.DOWN, Keys.S) - held(Keys.UP, Keys.W);
        return new int[] {x, z, jumpTapped || Gdx.input.isKeyPressed(Keys.SPACE) ? 1 : 0};
    }

    void taken() {
        jumpTapped = false;
    }

    private static int held(int key, int other) {
        return Gdx.input.isKeyPressed(key) || Gdx.input.isKeyPressed(other) ? 1 : 0;
    }
}
