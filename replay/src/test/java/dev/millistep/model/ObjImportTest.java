package dev.millistep.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjImportTest {
    private static final String POINTS = "v 0 0 0\nv 1 0 0\nv 1 0.5 1\nv 0 0 1\n";
    private static final List<String> QUAD =
            List.of("0 0 0, 1000 0 0, 1000 500 1000", "0 0 0, 0 0 1000, 1000 500 1000");

    @TempDir
    Path folder;

    private Shape mesh(String text) throws IOException {
        return Imports.mesh(folder.resolve("a.obj"), text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                POINTS + "f 1 2 3 4",
                "\ufeffv 0 0 0\r\nv 1 0 0\r\nv 1 0.5 1\r\nv 0 0 1\r\n\r\nf 1 2 3 4\r\n",
                "v\t0\t0\t0\r  v 1e0  -0 0.\rv +1 .5 1 # top\rv 0 0 1\rf\t1\t2  3 4 \r\u001a",
                "mtllib C:\\lost #1.mtl\n# from C:\\models\\\n" + POINTS
                        + "vt 0 0\nvn 0 1 0\nvn nan nan nan\nusemtl stone\ns off\nl 1 2\nf 1/1/1 2/1/1 3//1 4/1",
                "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 1 0.5 1 1 0 0\nv 0 0 1 1 0 0\nf -4 -3 -2 -1",
                "f 1 2\\\n3 4\n" + POINTS + "v 9999 9999 9999",
            })
    void aFileAsToolsAndPeopleWriteItReadsLikeAPlainOne(String text) throws IOException {
        assertThat(Imports.triangles(mesh(text))).containsExactlyInAnyOrderElementsOf(QUAD);
    }

    @Test
    void objectsAreNamedByOOrElseByGOrElseAfterTheFile() throws IOException {
        String text = POINTS + "f 1 2 3\ng wall\nf 1 2 3\no Tür #2\ng inner\nf 1 3 4\no empty\no Tür #2\nf 2 3 4";
        assertThat(Model.read(Files.writeString(folder.resolve("room.obj"), text), List.of())
                        .names())
                .containsExactly("room", "wall", "Tür #2");
        assertThat(Imports.triangles(Imports.mesh(folder.resolve("a.obj"), text.getBytes(ISO_8859_1))))
                .hasSize(4);
    }

    /** A skyline is concave, and has corners in line. Triangles that overlapped or strayed would add to its area. */
    @Test
    void aConcaveFaceIsCoveredExactlyWhicheverCornerItStartsAtAndWayItRuns() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int width = 2 + random.nextInt(12);
            List<String> outline = new ArrayList<>(List.of(width + " 0", "0 0"));
            long area = 0;
            for (int x = 0; x < width; x++) {
                int height = 1 + random.nextInt(3);
                if (!outline.contains(x + " " + height)) outline.add(x + " " + height);
                outline.add((x + 1) + " " + height);
                area += height;
            }
            Collections.rotate(outline, random.nextInt(outline.size()));
            if (round % 2 == 0) Collections.reverse(outline);
            StringBuilder text = new StringBuilder();
            StringBuilder face = new StringBuilder("f");
            for (int i = 0; i < outline.size(); i++) {
                text.append("v 7 ").append(outline.get(i)).append('\n');
                face.append(' ').append(i + 1);
            }
            assertThat(twiceTheArea(mesh(text + face.toString())))
                    .as("" + outline)
                    .isEqualTo(2_000_000 * area);
        }
    }

    @Test
    void aFaceThatGoesInToAHoleAndBackLeavesTheHoleOpen() throws IOException {
        String frame = "v 0 0 0\nv 0 3 0\nv 0 3 3\nv 0 0 3\nv 0 1 1\nv 0 1 2\nv 0 2 2\nv 0 2 1\nf 1 2 3 4 1 5 6 7 8 5";
        assertThat(twiceTheArea(mesh(frame))).isEqualTo(16_000_000);
    }

    /** Of a mesh that lies in a plane of constant x. */
    private static long twiceTheArea(Shape mesh) {
        int[] p = mesh.points();
        int[] corners = mesh.triangles();
        long sum = 0;
        for (int i = 0; i < corners.length; i += 3) {
            int a = 3 * corners[i], b = 3 * corners[i + 1], c = 3 * corners[i + 2];
            sum += Math.abs((long) (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2])
                    - (long) (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]));
        }
        return sum;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            f 1 2 77             | line 5: a face uses point 77, and the file has 4
            f 1 2 4294967299     | line 5: cannot read "f 1 2 4294967299"
            f 1 2 -5             | line 5: "f 1 2 -5" counts back past
            f 0 1 2              | counted from 1
            f 1 2                | line 5: cannot read "f 1 2"
            v 1 2                | line 5: cannot read "v 1 2"
            v 1,5 2,5 3,5        | with a dot before their decimals
            v 1 NaN 1            | line 5: cannot read
            <<<<<<< HEAD         | line 5: cannot read "<<<<<<< HEAD"
            surf 0 1 0 1 1 2 3 4 | NURBS
            l 1 2                | it has no faces
            """)
    void aFaultIsNamedWithItsLine(String line, String words) {
        assertThatThrownBy(() -> mesh(POINTS + line))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(words);
    }

    @Test
    void facesThatWouldTakeMinutesToCutUpAreRefused() {
        StringBuilder text = new StringBuilder();
        StringBuilder face = new StringBuilder("f");
        for (int corner = 0; corner < 4096; corner++) {
            text.append("v 0 ")
                    .append(corner)
                    .append(' ')
                    .append(corner * corner)
                    .append('\n');
            face.append(' ').append(corner + 1);
        }
        assertThatThrownBy(() -> mesh(text + (face + "\n").repeat(100))).hasMessageContaining("triangulate the model");
    }

    @Test
    void anotherEncodingAndAnEndlessFaceAreRefused() {
        assertThatThrownBy(() -> Imports.mesh(folder.resolve("a.obj"), POINTS.getBytes(UTF_16)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> mesh(POINTS + "f" + " 1".repeat(4097))).hasMessageContaining("4096 corners");
    }
}
