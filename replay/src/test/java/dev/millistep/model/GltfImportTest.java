package dev.millistep.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millistep.Shape;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GltfImportTest {
    private static final String WEDGE = "0 0 0, 0 2000 0, 1000 0 0";
    private static final String PRIMITIVE = "/meshes/0/primitives/0";

    private final Gltf plain = Gltf.ofWedge("{name: 'wedge', mesh: 0}");

    @TempDir
    Path folder;

    private List<String> triangles(Gltf file) throws IOException {
        return triangles("a.glb", file.glb());
    }

    private List<String> triangles(String name, byte[] bytes) throws IOException {
        return Imports.triangles(Imports.mesh(folder.resolve(name), bytes));
    }

    private void assertRefused(String name, byte[] bytes, String... words) {
        assertThatThrownBy(() -> triangles(name, bytes))
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith(folder.resolve(name) + ": ")
                .hasMessageContainingAll(words);
    }

    @Test
    void binaryEmbeddedAndSeparateDataGiveOneMesh() throws IOException {
        Files.createDirectory(folder.resolve("my data"));
        Files.write(folder.resolve("my data/a+b 100%.bin"), plain.data());
        assertThat(triangles("A.GLB", plain.glb())).containsExactly(WEDGE);
        assertThat(triangles("a.gltf", plain.embedded())).containsExactly(WEDGE);
        for (String uri : List.of("my%20data/a%2Bb%20100%25.bin", "./my data/a+b 100%.bin", "my data\\a+b 100%.bin")) {
            assertThat(triangles("a.gltf", plain.gltf(uri))).as(uri).containsExactly(WEDGE);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {mesh: 0, translation: [1, 2, 3]}                     | 1000 2000 3000, 1000 4000 3000, 2000 2000 3000
            {mesh: 0, rotation: [0, 0.7071068, 0, 0.7071068]}     | 0 0 -1000, 0 0 0, 0 2000 0
            {mesh: 0, scale: [-1, 0.5, 1]}                        | -1000 0 0, 0 0 0, 0 1000 0
            {mesh: 0, scale: [0.0625, -0.03125, 1]}               | 0 -63 0, 0 0 0, 63 0 0
            {mesh: 0, matrix: [0,1,0,0, 1,0,1,0, 0,0,1,0, 5,0,0,1]} | 5000 0 0, 5000 1000 0, 7000 0 2000
            {children: [1], scale: [3, 1, 1]}, {mesh: 0, translation: [1, 0, 0], rotation: [0, 0, 1, 1]} | -3000 0 0, 3000 0 0, 3000 1000 0
            """)
    void nodesScaleTurnAndMoveTheirMeshes(String nodes, String triangle) throws IOException {
        assertThat(triangles(Gltf.ofWedge(nodes))).containsExactly(triangle);
    }

    @Test
    void everyInstanceInTheDefaultSceneIsPlaced() throws IOException {
        Gltf file = Gltf.ofWedge("{mesh: 0, translation: [9, 9, 9]}, {mesh: 0}, {mesh: 0, translation: [0, 0, 1]}");
        String second = "0 0 1000, 0 2000 1000, 1000 0 1000";
        assertThat(triangles(file.with("{scene: 1, scenes: [{nodes: [0]}, {nodes: [1, 2]}]}")))
                .containsExactlyInAnyOrder(WEDGE, second);
        assertThat(triangles(file.with("{scene: null, scenes: []}"))).hasSize(3);

        int moves = plain.accessor("VEC3", Gltf.FLOAT, 0, 0, 0, 0, 0, 1);
        plain.with("/nodes/0", "{extensions: {EXT_mesh_gpu_instancing: {attributes: {TRANSLATION: " + moves + "}}}}");
        assertThat(triangles(plain.with("{extensionsRequired: ['EXT_mesh_gpu_instancing']}")))
                .containsExactlyInAnyOrder(WEDGE, second);
    }

    @Test
    void nodesMayNestDeeperThanAnyStack() throws IOException {
        StringBuilder nodes = new StringBuilder();
        for (int i = 1; i <= 20_000; i++) nodes.append("{children: [").append(i).append("]},");
        assertThat(triangles(Gltf.ofWedge(nodes + "{mesh: 0}"))).containsExactly(WEDGE);
    }

    @Test
    void stripsAndFansAreTrianglesAndLinesAreNot() throws IOException {
        Gltf file = new Gltf().with("{nodes: [{mesh: 0}]}");
        file.mesh(new double[] {0, 0, 0, 1, 0, 0, 0, 2, 0, -1, 0, 5});
        assertThat(triangles(file.with(PRIMITIVE, "{mode: 5}")))
                .containsExactlyInAnyOrder(WEDGE, "-1000 0 5000, 0 2000 0, 1000 0 0");
        assertThat(triangles(file.with(PRIMITIVE, "{mode: 6}")))
                .containsExactlyInAnyOrder(WEDGE, "-1000 0 5000, 0 0 0, 0 2000 0");
        assertRefused("a.glb", file.with(PRIMITIVE, "{mode: 1}").glb(), "no faces");
    }

    @Test
    void interleavedQuantizedAndSparseAccessorsAreRead() throws IOException {
        int shorts = plain.accessor("VEC4", Gltf.SHORT, 7, 0, 0, 0, 7, 32767, 0, 0, 7, 0, -32768, 0);
        int bytes = plain.accessor("SCALAR", Gltf.UNSIGNED_BYTE, 0, 1, 2);
        plain.with("/bufferViews/" + shorts, "{byteStride: 8}")
                .with("/accessors/" + shorts, "{type: 'VEC3', byteOffset: 2, normalized: true}")
                .with(PRIMITIVE, "{attributes: {POSITION: " + shorts + "}, indices: " + bytes + "}")
                .with("{extensionsRequired: ['KHR_mesh_quantization']}");
        assertThat(triangles(plain)).containsExactly("0 -1000 0, 0 0 0, 1000 0 0");

        int where = plain.accessor("SCALAR", Gltf.UNSIGNED_INT, 1);
        int what = plain.accessor("VEC3", Gltf.SHORT, 0, 0, 32767);
        plain.with(
                "/accessors/" + shorts,
                "{sparse: {count: 1, indices: {bufferView: " + where + ", componentType: 5125}, values: {bufferView: "
                        + what + "}}}");
        assertThat(triangles(plain)).containsExactly("0 -1000 0, 0 0 0, 0 0 1000");
    }

    @Test
    void shapeKeysAndBonesPoseTheMesh() throws IOException {
        Gltf file = Gltf.ofWedge("{mesh: 0, translation: [50, 0, 0], children: [1]}, {translation: [-50, 0, 3]}");
        int key = file.accessor("VEC3", Gltf.FLOAT, 0, 0, 0, 4, 0, 0, 0, 0, 0);
        int joints = file.accessor("VEC4", Gltf.UNSIGNED_BYTE, new double[12]);
        int weights = file.accessor("VEC4", Gltf.FLOAT, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0);
        int unbind = file.accessor("MAT4", Gltf.FLOAT, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1);
        file.with(
                        PRIMITIVE,
                        "{targets: [{POSITION: " + key + "}], attributes: {POSITION: 0, JOINTS_0: " + joints
                                + ", WEIGHTS_0: " + weights + "}}")
                .with("/nodes/0", "{skin: 0, weights: [0.25]}")
                .with("{skins: [{joints: [1], inverseBindMatrices: " + unbind + "}]}");
        assertThat(triangles(file)).containsExactly("0 0 2000, 0 2000 2000, 2000 0 2000");
    }

    @Test
    void cornersThatAnExporterSplitAreJoined() throws IOException {
        Gltf file = new Gltf().with("{nodes: [{mesh: 0}]}");
        file.cube();
        Shape cube = Imports.mesh(folder.resolve("a.glb"), file.glb());
        assertThat(List.of(cube.points().length / 3, cube.triangles().length / 3))
                .containsExactly(8, 12);
    }

    @Test
    void whatIsOnlyForLooksNeedNotBeThereOrValid() throws IOException {
        plain.with("{images: [{uri: 'lost.png'}], materials: [{alphaMode: 7}], animations: [{}], cameras: 3,"
                        + " extensionsRequired: ['KHR_texture_basisu', 'KHR_materials_unlit', 'KHR_lights_punctual']}")
                .with("/nodes/0", "{children: [], extras: {a: []}, camera: 9}")
                .with(PRIMITIVE, "{material: -1}");
        String windows = "\ufeff" + new String(plain.embedded(), UTF_8).replace("\n", "\r\n");
        assertThat(triangles("a.gltf", windows.getBytes(UTF_8))).containsExactly(WEDGE);
        assertThat(triangles("a.glb", Arrays.copyOf(plain.glb(), 4096))).containsExactly(WEDGE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""             | {extensionsRequired: ['KHR_draco_mesh_compression']} | without Draco compression
            ""             | {extensionsRequired: ['EXT_meshopt_compression']}    | without meshopt compression
            ""             | {extensionsRequired: ['ACME_voxels']}                | needs ACME_voxels
            ""             | {asset: {version: '1.0'}}                            | glTF 1.0 is not supported
            ""             | {asset: null}                                        | it is not glTF
            /nodes/0       | {mesh: 4}                                            | wedge: it uses mesh 4, and the file has 1
            /nodes/0       | {children: [0]}                                      | wedge: it has two parents, or is its own ancestor
            /nodes/0       | {children: [8]}                                      | it uses node 8
            /nodes/0       | {scale: [1, 1]}                                      | $.nodes[0].scale
            /nodes/0       | {rotation: [0, 0, 0, 0]}                             | rotation is all zeros
            /nodes/0       | {scale: [1001, 1, 1]}                                | coordinate 1001.0, which at a scale of 1000 is past ±1000000
            /nodes/0       | {scale: [1e60, 1, 1]}                                | not a number
            /nodes/0       | {scale: [0.0001, 0.0001, 1]}                         | at a scale of 1000
            /accessors/0   | {count: 2}                                           | a triangle uses point 2, and the mesh has 2
            /accessors/0   | {count: 4}                                           | accessor 0: its 4 elements do not fit
            /accessors/0   | {type: 'VEC2'}                                       | the type VEC3
            /accessors/0   | {count: 2000000000, bufferView: null}                | over 100000000 numbers
            /accessors/1   | {count: 6000003}                                     | over 2000000 triangles
            /bufferViews/0 | {byteLength: 999}                                    | cut short
            """)
    void aFaultIsNamed(String pointer, String keys, String words) {
        assertRefused("a.glb", plain.with(pointer, keys).glb(), words);
    }

    @Test
    void textThatWasEditedByHandOrHasNoBoundsReadsLikeCleanText() throws IOException {
        String text = new String(plain.with("/accessors/0", "{max: [777]}").embedded(), UTF_8);
        String edited = "// A wedge.\n" + text.replace("[ 777 ]", "[NaN, Infinity, -Infinity,]");
        assertThat(edited).contains("NaN");
        assertThat(triangles("a.gltf", edited.getBytes(UTF_8))).containsExactly(WEDGE);
    }

    @Test
    void anIndexThatIsNotANumberIsNamed() {
        String text = new String(plain.with("/nodes/0", "{children: [777]}").embedded(), UTF_8);
        assertRefused("a.gltf", text.replace("[ 777 ]", "[NaN]").getBytes(UTF_8), "NaN for a \"children\"");
    }

    @Test
    void dracoIsNamedEvenIfTheFileDoesNotDeclareIt() {
        plain.with(PRIMITIVE, "{extensions: {KHR_draco_mesh_compression: {bufferView: 0}}}")
                .with("/accessors/0", "{bufferView: null}");
        assertRefused("a.glb", plain.glb(), "Draco");
    }

    @Test
    void aFileCutAnywhereIsRefusedAsCutShort() throws IOException {
        byte[] glb = plain.glb();
        for (int length = 4; length < glb.length; length += 7) {
            assertRefused("a.glb", Arrays.copyOf(glb, length), "cut short");
        }
        assertRefused("a.gltf", Arrays.copyOf(plain.embedded(), 200), "cut short");
        Files.write(folder.resolve("a.bin"), Arrays.copyOf(plain.data(), 30));
        assertRefused("a.gltf", plain.gltf("a.bin"), "cut short");
        assertRefused("a.gltf", plain.gltf("lost.bin"), "lost.bin, is missing");
        assertRefused("a.glb", new byte[0], "not glTF");
        assertRefused("a.fbx", glb, "only .glb, .gltf and .obj");
    }

    @Test
    void aChunkOfNegativeLengthIsRefused() {
        byte[] glb = plain.glb();
        ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).putInt(12, -8);
        assertRefused("a.glb", glb, "chunk 0 does not fit");
    }

    @Test
    void aDamagedFileImportsOrIsRefusedAndNeverCrashes() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            byte[] glb = plain.glb();
            glb[random.nextInt(glb.length)] = (byte) (i % 2 == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
            try {
                assertThat(triangles("a.glb", glb)).hasSize(1);
            } catch (ModelException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(300, 599);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../secret.bin",
                "%2e%2e/secret.bin",
                "sub/../../secret.bin",
                "..\\secret.bin",
                "link.bin",
                "ABSOLUTE"
            })
    void dataOutsideTheModelsFolderIsReadOnlyIfThatFolderIsAllowed(String uri) throws IOException {
        Path secret = Files.write(folder.resolve("secret.bin"), plain.data());
        Path home = Files.createDirectory(folder.resolve("model"));
        Files.createSymbolicLink(home.resolve("link.bin"), secret);
        assertRefused(
                "model/a.gltf",
                plain.gltf(uri.replace("ABSOLUTE", secret.toRealPath().toString())),
                "outside the model's folder");

        Shape allowed = Model.read(home.resolve("a.gltf"), List.of(folder)).shape(false, 1000);
        assertThat(Imports.triangles(allowed)).containsExactly(WEDGE);
    }

    @Test
    void noAddressWithASchemeIsFollowedEvenToTheModelsOwnFolder() throws IOException {
        Path data = Files.write(folder.resolve("a.bin"), plain.data());
        assertRefused("a.gltf", plain.gltf(data.toUri().toString()), "only a path beside the model is followed");
    }

    @Test
    void noAddressOnTheNetworkIsFollowed() throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress("127.0.0.1", 0)).configureBlocking(false);
            String address = "http://127.0.0.1:" + server.socket().getLocalPort() + "/a.bin";
            assertRefused("a.gltf", plain.gltf(address), address);
            assertThat(triangles(plain.with("{images: [{uri: '" + address + "'}]}")))
                    .containsExactly(WEDGE);
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aSmallFileCannotAskForMillionsOfZeros() {
        Gltf file = Gltf.ofWedge("{mesh: 0}").with("/accessors/0", "{bufferView: null, count: 33000000}");
        assertThatThrownBy(() -> Imports.mesh(folder.resolve("zeros.glb"), file.glb()))
                .hasMessageContaining("33000000 elements and no data");
    }
}
