package dev.millistep.scene;

import static dev.millistep.scene.Scenes.cube;
import static dev.millistep.scene.Scenes.inSpace;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An error names the file, the line, the path and the cause. */
class SceneErrorsTest {
    private static final String BODIES =
            cube("dynamic", "crate", "") + "," + cube("kinematic", "lift", "at: [5000, 0, 0]");

    private static void refused(String scene, int line, String path, String words) {
        assertThatExceptionOfType(SceneException.class)
                .isThrownBy(() -> Scenes.trace(Scenes.read(scene)))
                .withMessageStartingWith("test.json:" + line + ": " + path + ": ")
                .withMessageContaining(words);
    }

    @Test
    void theEnginesRefusalPointsAtTheValuesOwnLine() {
        String scene = """
                {bodies: [
                  {type: 'static', colliders: [{shape: {type: 'ball', r: 10}}]},
                  {type: 'dynamic',
                   colliders: [{shape: {type: 'ball',
                                        r: 0}}]}],
                 meta: {gravity: [0, 0, 0]}}""";
        refused(scene, 5, "bodies[1].colliders[0].shape.r", "10");
        refused(scene.replace("\n", "\r\n"), 5, "bodies[1].colliders[0].shape.r", "10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                      | meta.gravity         | try [0, -40000, 0]
            {gravity: [0, -9.8, 0]}                 | meta.gravity[1]      | -9.8 is not an integer
            {gravity: [0, -40000]}                  | meta.gravity         | [x, y, z], not a list of 2
            {gravity: [0, 1000001, 0]}              | meta.gravity         | 1000001
            {gravty: [0, 0, 0]}                     | meta.gravty          | did you mean "gravity"?
            {plane: 'xz'}                           | meta.plane           | "xz" is unknown
            {bounds: {min: [0, 0, 0]}}              | meta.bounds.max      | is missing
            {physicsRevision: 99}                   | meta.physicsRevision | 99
            {format: 3, warp: true}                 | meta.format          | newer Millistep
            """)
    void inMeta(String meta, String path, String words) {
        refused("{meta: " + meta + ",\nbodies: [" + BODIES + "]}", 1, path, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dynamic   | Mass: 5                     | Mass         | did you mean "mass"?
            dynamic   | fricton: 0                  | fricton      | did you mean "friction"?
            dynamic   | frictoin: 0                 | frictoin     | did you mean "friction"?
            dynamic   | lockRotation: true          | lockRotation | did you mean "lockRotations"?
            dynamic   | mass: 0                     | mass         | 1000000000
            kinematic | mass: 1000                  | mass         | dynamic
            static    | velocity: [1, 0, 0]         | velocity     | dynamic
            dynamic   | at: [0, 500001, 0]          | at[1]        | 500000
            dynamic   | hp: 0.5                     | hp           | 0.5 is not an integer
            dynamic   | hp: {max: 3}                | hp           | as a field
            dynamic   | hp: 1, fields: {hp: 2}      | hp           | also in "fields"
            dynamic   | shape: {type: 'ball', r: 9} | shape        | write colliders
            ｓｔａｔｉｃ | hp: 1                       | type         | did you mean "static"?
            dinamic   | mass: 1                     | type         | did you mean "dynamic"?
            """)
    void inABody(String type, String keys, String key, String words) {
        refused(inSpace(cube(type, "c", keys), "", ""), 2, "bodies[0]." + key, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            shape: {type: 'ball', r: 100}, layer: 'water' | layer        | water
            shape: {type: 'ball', r: 100}, mass: 5        | mass         | unknown key
            shape: {type: 'ball', radius: 100}            | shape.radius | use one of type, r
            shape: {type: 'sphere', r: 100}               | shape.type   | box, ball
            shape: {type: 'capsule', r: 100}              | shape.half   | is missing
            sensor: true                                  | shape        | is missing
            """)
    void inACollider(String keys, String key, String words) {
        refused(
                inSpace("{type: 'static', colliders: [{" + keys + "}]}", "", ""),
                2,
                "bodies[0].colliders[0]." + key,
                words);
    }

    @Test
    void aNameIsUniqueAndDoesNotStartWithAHash() {
        refused(inSpace(BODIES + "," + cube("static", "lift", ""), "", ""), 2, "bodies[2].name", "lift");
        refused(inSpace(cube("static", "#7", ""), "", ""), 2, "bodies[0].name", "#");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'ball', a: 'crat'                                       | a              | did you mean "crate"?
            type: 'ball', a: 'crate', limits: [0, 1]                      | limits         | ball
            type: 'hinge', a: 'crate', axis: [0, 0, 0]                    | axis           | 0
            type: 'hinge', a: 'crate', axis: [0, 0, 1], motor: {speed: 1} | motor.maxForce | is missing
            """)
    void inAJoint(String keys, String key, String words) {
        refused(inSpace(BODIES, "{" + keys + "}", ""), 3, "joints[0]." + key, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            do: 'setvelocity'                                          | .do      | did you mean "setVelocity"?
            do: 'applyImpulse', body: 'crate', args: [0.5, 0, 0]       | .args[0] | 0.5
            do: 'applyImpulse', body: 'crate', args: [null, 0, 0]      | .args[0] | not null
            do: 'applyImpulseAt', body: 'crate', args: [1, 0, 0]       | .args    | [x, y, z, px, py, pz]
            do: 'setVelocity', body: 'lift', args: [1, 0, 0]           | ``       | at tick 2, setVelocity
            do: 'teleport', body: 'crate', args: [0, 500001, 0]        | ``       | 500001
            do: 'destroy', body: '#2'                                  | .body    | not been made yet
            do: 'destroy', body: 'lift', until: 1                      | .until   | from 2 to
            do: 'destroy', joint: 'lift'                               | .joint   | no joint is named "lift"
            do: 'setGravity', body: 'lift', args: [0, 0, 0]            | .body    | unknown key
            do: 'setGravity', args: [0, 0, 0], add: [2e9, 0, 0], until: 4 | .add  | 4000000000
            do: 'rayHit', args: [0, 0, 0, 0, 0, 0, 9], as: 'r'         | ``       | direction
            do: 'rayHit', args: [0, 0, 0, 1, 0, 0, 9]                  | .as      | is missing
            do: 'spawn', def: {type: 'static', colliders: []}          | .def.colliders | 256
            """)
    void inAScriptLine(String keys, String key, String words) {
        refused(inSpace(BODIES, "", "{tick: 2, " + keys + "}"), 4, "script[0]" + key, words);
    }

    @Test
    void aCommandForADestroyedBodySaysSo() {
        String script =
                "{tick: 1, do: 'destroy', body: 'crate'}, {tick: 5, do: 'setVelocity', body: 'crate', args: [1, null, 0]}";
        refused(inSpace(BODIES, "", script), 4, "script[1]", "destroyed");
    }

    @Test
    void twoAnswersOfOneTickCannotShareAName() {
        String ray = "{tick: 1, do: 'rayHit', args: [0, 9000, 0, 0, 1, 0, 9], as: 'r'},";
        refused(inSpace(BODIES, "", ray + ray), 4, "script[1].as", "already");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'hull', points: [[0, 0, 0], [9, 0, 0], [0, 9, 0], [9, 9, 0]]          | points          | volume
            type: 'hull', points: [[0, 0, 0], [9, 0.5, 0]]                              | points[1][1]    | 0.5 is not an integer
            type: 'hull', points: [[0, 0, 0], [9, 0]]                                   | points[1]       | [x, y, z], not a list of 2
            type: 'hull', points: [0, 0, 0]                                             | points[0]       | [x, y, z]
            type: 'hull', points: [[0, 0, 99999999999]]                                 | points[0][2]    | from
            type: 'hull', points: [[0, null, 0]]                                        | points[0][1]    | an integer
            type: 'hull'                                                                | points          | is missing
            type: 'mesh', points: [[0, 0, 0], [9, 0, 0]], triangles: [[0, 1, 77]]       | triangles[0][2] | 77
            type: 'heightfield', cell: 100, heights: [[0, 0], [0, 0, 0]]                | heights[1]      | as long as the first row
            type: 'heightfield', cell: 100, heights: []                                 | heights         | 0 rows
            type: 'heightfield', cell: 100, heights: [[0, 1e3], [null, 2000000]]        | heights[1][1]   | 2000000
            type: 'heightfield', cell: 5, heights: [[0, 0], [0, 0]]                     | cell            | from 10
            """)
    void inAShapesNumbers(String shape, String path, String words) {
        String body = "{type: 'static', colliders: [{shape: {" + shape + "}}]}";
        refused(Scenes.inSpace(body, "", ""), 2, "bodies[0].colliders[0].shape." + path, words);
    }
}
