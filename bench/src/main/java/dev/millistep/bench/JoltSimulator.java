package dev.millistep.bench;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyFilter;
import com.github.stephengold.joltjni.BodyInterface;
import com.github.stephengold.joltjni.BoxShape;
import com.github.stephengold.joltjni.BroadPhaseLayerFilter;
import com.github.stephengold.joltjni.CapsuleShape;
import com.github.stephengold.joltjni.CylinderShape;
import com.github.stephengold.joltjni.Float3;
import com.github.stephengold.joltjni.IndexedTriangle;
import com.github.stephengold.joltjni.IndexedTriangleList;
import com.github.stephengold.joltjni.JobSystem;
import com.github.stephengold.joltjni.JobSystemSingleThreaded;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.MassProperties;
import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.ObjectLayerFilter;
import com.github.stephengold.joltjni.PhysicsSettings;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.SphereShape;
import com.github.stephengold.joltjni.TempAllocator;
import com.github.stephengold.joltjni.TempAllocatorImpl;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EAllowedDofs;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import com.github.stephengold.joltjni.enumerate.EOverrideMassProperties;
import com.github.stephengold.joltjni.readonly.ConstShape;
import dev.millistep.Vec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import javax.vecmath.Quat4f;
import javax.vecmath.Vector3f;

/** Jolt through jolt-jni, on one thread, at the cheapest setting found that passes the {@link Gate}. */
final class JoltSimulator extends ScriptedPeer {
    private static final int COLLISION_STEPS = 3;
    private static final int VELOCITY_ITERATIONS = 8;
    private static final int TEMPORARY_BYTES = 256 << 20;
    private static final int STILL = 0;
    private static final int MOVING = 1;

    static {
        loadNativeLibrary();
        Jolt.registerDefaultAllocator();
        Jolt.newFactory();
        Jolt.registerTypes();
    }

    private final PhysicsSystem system = new PhysicsSystem();
    private final TempAllocator memory = new TempAllocatorImpl(TEMPORARY_BYTES);
    private final JobSystem jobs = new JobSystemSingleThreaded(Jolt.cMaxPhysicsJobs);
    private final BodyInterface bodies;
    private final int[] ids;

    JoltSimulator(Layout layout) {
        super(layout);
        int count = layout.bodies().size();
        int moving = (int) layout.bodies().stream().filter(Layout.Body::dynamic).count();
        system.init(
                count,
                0,
                moving * 24 + 1024,
                moving * 12 + 1024,
                new MapObj2Bp(2, 2).add(STILL, STILL).add(MOVING, MOVING),
                new ObjVsBpFilter(2, 2).disablePair(STILL, STILL),
                new ObjVsObjFilter(2).disablePair(STILL, STILL));
        system.setGravity(vec(Metric.vector(layout.meta().gravity())));
        PhysicsSettings settings = system.getPhysicsSettings();
        settings.setNumVelocitySteps(VELOCITY_ITERATIONS);
        settings.setAllowSleeping(layout.meta().maySleep());
        system.setPhysicsSettings(settings);
        bodies = system.getBodyInterfaceNoLock();
        ids = layout.bodies().stream().mapToInt(this::create).toArray();
        system.optimizeBroadPhase();
    }

    static boolean runsHere() {
        return System.getProperty("os.name").equals("Linux")
                && System.getProperty("os.arch").equals("amd64");
    }

    private static void loadNativeLibrary() {
        try (InputStream library =
                Jolt.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
            Path file = Files.createTempFile("libjoltjni", ".so");
            file.toFile().deleteOnExit();
            Files.copy(Objects.requireNonNull(library), file, StandardCopyOption.REPLACE_EXISTING);
            System.load(file.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int create(Layout.Body body) {
        EMotionType motion =
                body.dynamic() ? EMotionType.Dynamic : body.kinematic() ? EMotionType.Kinematic : EMotionType.Static;
        int layer = motion == EMotionType.Static ? STILL : MOVING;
        Quat rotation = quat(Metric.rotation(body.facing()));
        try (BodyCreationSettings settings = new BodyCreationSettings(
                        shape(body.shape()), point(Metric.vector(body.at())), rotation, motion, layer);
                MassProperties mass = new MassProperties().setMass(Metric.mass(body))) {
            settings.setFriction(Metric.friction(body))
                    .setLinearDamping(Metric.scalar(body.damping()))
                    .setAngularDamping(0)
                    .setLinearVelocity(vec(Metric.vector(body.velocity())))
                    .setOverrideMassProperties(EOverrideMassProperties.CalculateInertia)
                    .setMassPropertiesOverride(mass);
            if (body.lockRotations() != null) {
                settings.setAllowedDofs(
                        EAllowedDofs.TranslationX | EAllowedDofs.TranslationY | EAllowedDofs.TranslationZ);
            }
            return bodies.createAndAddBody(settings, layer == MOVING ? EActivation.Activate : EActivation.DontActivate);
        }
    }

    private static ConstShape shape(Layout.Shape shape) {
        float r = Metric.scalar(shape.r());
        float half = Metric.scalar(shape.half());
        return switch (shape.type()) {
            case "box" -> new BoxShape(vec(Metric.halfSize(shape)));
            case "ball" -> new SphereShape(r);
            case "mesh" -> mesh(Objects.requireNonNull(shape.points()), Objects.requireNonNull(shape.triangles()));
            case "capsule" -> new CapsuleShape(half, r);
            default -> new CylinderShape(half, r);
        };
    }

    private static ConstShape mesh(List<List<Integer>> points, List<List<Integer>> triangles) {
        Float3[] vertices = points.stream()
                .map(Metric::vector)
                .map(v -> new Float3(v.x, v.y, v.z))
                .toArray(Float3[]::new);
        IndexedTriangleList indices = new IndexedTriangleList();
        indices.resize(triangles.size());
        for (int i = 0; i < triangles.size(); i++) {
            List<Integer> corners = triangles.get(i);
            try (IndexedTriangle triangle = new IndexedTriangle(corners.get(0), corners.get(1), corners.get(2))) {
                indices.set(i, triangle);
            }
        }
        return new MeshShapeSettings(vertices, indices).create().get();
    }

    @Override
    void applyForce(int body, Vector3f force) {
        bodies.addForce(ids[body], vec(force));
    }

    @Override
    void turnKinematic(int body, Quat4f rotation) {
        bodies.moveKinematic(ids[body], bodies.getPosition(ids[body]), quat(rotation), Metric.TICK);
    }

    @Override
    void step() {
        int errors = system.update(Metric.TICK, COLLISION_STEPS, memory, jobs);
        if (errors != 0) throw new IllegalStateException("Jolt dropped contacts: error bits " + errors);
    }

    @Override
    public Vec position(int body) {
        RVec3 at = bodies.getPosition(ids[body]);
        return Metric.thousandths(at.x(), at.y(), at.z());
    }

    /** Every native object is made here, so that the job times Jolt and one JNI call a ray. */
    @Override
    public IntSupplier prepare(List<SightLine> rays) {
        NarrowPhaseQuery query = system.getNarrowPhaseQueryNoLock();
        BroadPhaseLayerFilter anyTree = new BroadPhaseLayerFilter();
        ObjectLayerFilter anyLayer = new ObjectLayerFilter();
        BodyFilter anyBody = new BodyFilter();
        RRayCast[] casts = rays.stream()
                .map(ray -> new RRayCast(point(Metric.vector(ray.origin())), vec(Metric.span(ray))))
                .toArray(RRayCast[]::new);
        RayCastResult[] results = rays.stream().map(ray -> new RayCastResult()).toArray(RayCastResult[]::new);
        return () -> {
            int hits = 0;
            for (int i = 0; i < casts.length; i++) {
                if (query.castRay(casts[i], results[i], anyTree, anyLayer, anyBody)) hits++;
            }
            return hits;
        };
    }

    @Override
    public void close() {
        system.close();
        jobs.close();
        memory.close();
    }

    private static Vec3 vec(Vector3f v) {
        return new Vec3(v.x, v.y, v.z);
    }

    private static RVec3 point(Vector3f v) {
        return new RVec3(v.x, v.y, v.z);
    }

    private static Quat quat(Quat4f q) {
        return new Quat(q.x, q.y, q.z, q.w);
    }
}
