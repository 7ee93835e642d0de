package dev.millistep.scene;

import dev.millistep.BodyType;
import dev.millistep.CharacterDef;
import dev.millistep.Entity;
import dev.millistep.Joint;
import dev.millistep.Quaternion;
import dev.millistep.Shape;
import dev.millistep.World;
import dev.millistep.scene.ScriptLine.Action;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the lines of a script. Each verb, the value of {@code do}, is the name of a method of {@link World}. */
final class ScriptReader {
    private record Verb(List<String> keys, Function<SceneNode, Action> read) {}

    private interface NumberCommand {
        void call(World world, Entity body, int[] args);
    }

    private interface BodyCommand {
        void call(World world, Entity body);
    }

    private final Map<String, Verb> verbs = new LinkedHashMap<>();
    private final NameCheck bodyNames;
    private final NameCheck jointNames;

    ScriptReader(NameCheck bodyNames, NameCheck jointNames) {
        this.jointNames = jointNames;
        this.bodyNames = bodyNames;
        addMoves();
        addChanges();
        addLifetimes();
        addMotors();
        new QueryVerbs(this, bodyNames).addAll();
    }

    ScriptLine line(SceneNode node) {
        Verb verb = Objects.requireNonNull(verbs.get(node.get("do").oneOf(verbs.keySet())));
        int tick = node.only(verb.keys).get("tick").asInt(0, Integer.MAX_VALUE);
        int until = node.has("until") ? node.get("until").asInt(tick, Integer.MAX_VALUE) : tick;
        return new ScriptLine(node.place(), tick, until, verb.read.apply(node));
    }

    /** Adds a verb whose lines may have these keys, besides those that every line has. */
    void verb(String name, List<String> keys, Function<SceneNode, Action> read) {
        verbs.put(
                name,
                new Verb(
                        Stream.concat(Stream.of("tick", "until", "do"), keys.stream())
                                .toList(),
                        read));
    }

    private void addMoves() {
        numbers("applyForce", "x y z", (g, e, a) -> g.applyForce(e, a[0], a[1], a[2]));
        numbers("applyTorque", "x y z", (g, e, a) -> g.applyTorque(e, a[0], a[1], a[2]));
        numbers("applyImpulse", "x y z", (g, e, a) -> g.applyImpulse(e, a[0], a[1], a[2]));
        numbers(
                "applyImpulseAt",
                "x y z px py pz",
                (g, e, a) -> g.applyImpulseAt(e, a[0], a[1], a[2], a[3], a[4], a[5]));
        numbers("setVelocity", "x y z", (g, e, a) -> g.setVelocity(e, a[0], a[1], a[2]));
        numbers("setVelocityXZ", "x z", (g, e, a) -> g.setVelocityXZ(e, a[0], a[1]));
        numbers("setAngularVelocity", "x y z", (g, e, a) -> g.setAngularVelocity(e, a[0], a[1], a[2]));
        numbers("setAcceleration", "x y z", (g, e, a) -> g.setAcceleration(e, a[0], a[1], a[2]));
        numbers("walk", "vx vz", (g, e, a) -> g.walk(e, a[0], a[1]));
        numbers("jump", "speed", (g, e, a) -> g.jump(e, a[0]));
        numbers("teleport", "x y z", (g, e, a) -> g.teleport(e, a[0], a[1], a[2]));
        verb("setFacing", List.of("body", "args", "add"), line -> {
            if (!line.get("args").isQuaternion()) {
                return withNumbers(line, false, "yaw pitch roll", (g, e, a) -> g.setFacing(e, a[0], a[1], a[2]));
            }
            return withNumbers(
                    line, false, "x y z w", (g, e, a) -> g.setFacing(e, new Quaternion(a[0], a[1], a[2], a[3])));
        });
        numbers("setNextPosition", "x y z", (g, e, a) -> g.setNextPosition(e, a[0], a[1], a[2]));
        command("lockRotations", args -> {
            boolean on = args.tuple("on").get(0).asBoolean();
            return (g, e) -> g.lockRotations(e, on);
        });
        verb("skipStep", List.of(), line -> (run, elapsed) -> run.world().skipStep());
        verb("setGravity", List.of("args", "add"), line -> {
            Arguments args = new Arguments(line, false, "x", "y", "z");
            return (run, elapsed) -> {
                int[] a = args.at(elapsed);
                run.world().setGravity(a[0], a[1], a[2]);
            };
        });
    }

    private void addChanges() {
        numbers("setFriction", "friction", (g, e, a) -> g.setFriction(e, a[0]));
        numbers("setRestitution", "restitution", (g, e, a) -> g.setRestitution(e, a[0]));
        numbers("setDamping", "damping", (g, e, a) -> g.setDamping(e, a[0]));
        numbers("setAngularDamping", "angularDamping", (g, e, a) -> g.setAngularDamping(e, a[0]));
        numbers("setGravityScale", "gravityScale", (g, e, a) -> g.setGravityScale(e, a[0]));
        numbers("setMass", "mass", (g, e, a) -> g.setMass(e, a[0]));
        command("setEnabled", args -> {
            boolean on = args.tuple("on").get(0).asBoolean();
            return (g, e) -> g.setEnabled(e, on);
        });
        command("setColliderEnabled", args -> {
            int collider = args.tuple("collider", "on").get(0).asInt();
            boolean on = args.list().get(1).asBoolean();
            return (g, e) -> g.setColliderEnabled(e, collider, on);
        });
        command("setLayer", args -> {
            String layer = afterOptionalCollider(args, "layer").asText();
            if (args.json().size() == 1) return (g, e) -> g.setLayer(e, layer);
            int collider = args.list().get(0).asInt();
            return (g, e) -> g.setLayer(e, collider, layer);
        });
        command("setHits", args -> {
            List<String> layers = afterOptionalCollider(args, "[layers]").asTexts();
            if (args.json().size() == 1) return (g, e) -> g.setHits(e, layers);
            int collider = args.list().get(0).asInt();
            return (g, e) -> g.setHits(e, collider, layers);
        });
        command("setType", args -> {
            BodyType type = SceneBodyReader.type(args.tuple("type").get(0));
            return (g, e) -> g.setType(e, type);
        });
        command("setCharacter", args -> {
            SceneNode given = args.tuple("character").get(0);
            CharacterDef character = given.json().isNull() ? null : SceneBodyReader.character(given);
            return (g, e) -> g.setCharacter(e, character);
        });
        verb("setShape", List.of("body", "shape", "args", "add"), line -> {
            Shape shape = SceneBodyReader.shape(line.get("shape"));
            return withNumbers(
                    line, false, "collider x y z", (g, e, a) -> g.setShape(e, a[0], shape, a[1], a[2], a[3]));
        });
        verb("ignorePair", List.of("body", "args"), line -> {
            SceneNode body = bodyNames.use(line.get("body"));
            List<SceneNode> args = line.get("args").tuple("other", "ignore");
            SceneNode other = bodyNames.use(args.get(0));
            boolean ignore = args.get(1).asBoolean();
            return (run, elapsed) -> run.world().ignorePair(run.bodies.get(body), run.bodies.get(other), ignore);
        });
    }

    private void addLifetimes() {
        verb("spawn", List.of("def"), line -> {
            SceneBody body = SceneBodyReader.body(line.get("def"));
            bodyNames.declare(body.def().name());
            return (run, elapsed) -> run.create(body);
        });
        verb("joint", List.of("def"), line -> {
            SceneJoint joint = new SceneJoint(line.get("def"), bodyNames);
            jointNames.declare(joint.name);
            return (run, elapsed) -> run.create(joint);
        });
        verb("destroy", List.of("body", "joint"), line -> {
            if (!line.has("joint")) return onBody(line, World::destroy);
            if (line.has("body")) throw line.error("destroy takes a body or a joint, not both");
            SceneNode joint = jointNames.use(line.get("joint"));
            return (run, elapsed) -> run.world().destroy(run.joints.get(joint));
        });
    }

    private void addMotors() {
        onJoint("setMotorSpeed", "speed", World::setMotorSpeed);
        onJoint("setServoTarget", "target", World::setServoTarget);
        onJoint("setSteering", "angle", World::setSteering);
        verb("setBrake", List.of("joint", "args"), line -> {
            SceneNode joint = jointNames.use(line.get("joint"));
            long torque = line.get("args").tuple("torque").get(0).asLong();
            return (run, elapsed) -> run.world().setBrake(run.joints.get(joint), torque);
        });
        verb("setMotor", List.of("joint", "args"), line -> {
            SceneNode joint = jointNames.use(line.get("joint"));
            List<SceneNode> args = line.get("args").tuple("speed", "maxForce");
            int speed = args.get(0).asInt();
            long maxForce = args.get(1).asLong();
            return (run, elapsed) -> run.world().setMotor(run.joints.get(joint), speed, maxForce);
        });
    }

    private void onJoint(String name, String argument, JointCommand command) {
        verb(name, List.of("joint", "args", "add"), line -> {
            SceneNode joint = jointNames.use(line.get("joint"));
            Arguments args = new Arguments(line, false, argument);
            return (run, elapsed) -> command.call(run.world(), run.joints.get(joint), args.at(elapsed)[0]);
        });
    }

    private interface JointCommand {
        void call(World world, Joint joint, int number);
    }

    private void numbers(String name, String argumentNames, NumberCommand command) {
        verb(
                name,
                List.of("body", "args", "add"),
                line -> withNumbers(line, name.equals("setVelocity"), argumentNames, command));
    }

    private Action withNumbers(SceneNode line, boolean nullReadsVelocity, String argumentNames, NumberCommand command) {
        SceneNode body = bodyNames.use(line.get("body"));
        Arguments args = new Arguments(line, nullReadsVelocity, argumentNames.split(" "));
        return (run, elapsed) -> {
            Entity entity = run.bodies.get(body);
            command.call(run.world(), entity, args.at(elapsed, entity));
        };
    }

    private void command(String name, Function<SceneNode, BodyCommand> readArgs) {
        verb(name, List.of("body", "args"), line -> onBody(line, readArgs.apply(line.get("args"))));
    }

    private Action onBody(SceneNode line, BodyCommand command) {
        SceneNode body = bodyNames.use(line.get("body"));
        return (run, elapsed) -> command.call(run.world(), run.bodies.get(body));
    }

    private static SceneNode afterOptionalCollider(SceneNode args, String name) {
        int count = args.json().isArray() ? args.json().size() : 0;
        if (count != 1 && count != 2) throw args.expected("[" + name + "] or [collider, " + name + "]");
        return args.list().get(count - 1);
    }
}
