package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import dev.millistep.internal.call.Call;
import dev.millistep.internal.call.CallReader;
import dev.millistep.internal.call.DecodedCall;
import dev.millistep.internal.call.Param;
import dev.millistep.internal.contract.Check;
import dev.millistep.internal.contract.ContractLimits;
import dev.millistep.internal.contract.Description;
import dev.millistep.internal.contract.Layers;
import dev.millistep.internal.portable.Lists;
import dev.millistep.internal.shape.Geometry;
import dev.millistep.internal.state.FieldValues;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns an encoded {@link Call} back into a call of the public method, with the arguments as a game would pass them. */
final class CallDecoder implements CallReader {
    private final World world;
    private final Check check;
    private final Layers layers;
    private final EntityHandles entities;
    private final JointHandles joints;

    private Function<String, @Nullable Shape> lent = id -> null;

    CallDecoder(World world, Check check, Layers layers, EntityHandles entities, JointHandles joints) {
        this.world = world;
        this.check = check;
        this.layers = layers;
        this.entities = entities;
        this.joints = joints;
    }

    void lendShapes(Function<String, @Nullable Shape> shapes) {
        lent = shapes;
    }

    private @Nullable Geometry geometry(String id) {
        Geometry own = world.state.geometries.withId(id);
        Shape shape = own == null ? lent.apply(id) : null;
        return shape == null ? own : shape.geometry;
    }

    @Override
    public DecodedCall read(ByteReader in) {
        long code = in.unsigned();
        Call call = Call.withCode(code);
        if (call == null) {
            throw new MalformedException("there is no call " + Long.toUnsignedString(code));
        }
        List<Object> values = new ArrayList<>();
        for (Param param : call.params) {
            values.add(argument(param, in));
        }
        return new Invocation(call, values);
    }

    private Object argument(Param param, ByteReader in) {
        return switch (param) {
            case INT -> Integer.valueOf(in.signedInt());
            case LONG -> Long.valueOf(in.signed());
            case FLAG -> Boolean.valueOf(toFlag(in.signed()));
            case TEXT -> in.string(ContractLimits.MAX_STRING);
            case ENTITY -> entities.handle(in.signed());
            case FIELDS -> fieldsOf(in.signed());
            case LAYER -> layers.name(in.signedInt());
            case LAYER_MASK -> layers.names(in.signedInt());
            case VALUE -> fieldValue(in);
            case DEFINITION -> BodyDefCodec.read(in, layers, this::geometry, () -> fieldValue(in));
            case JOINT -> joints.handle(in.signed());
            case SHAPE -> ColliderCodec.readShape(in, this::geometry);
            case JOINT_DEFINITION -> JointDefCodec.read(in, entities);
        };
    }

    private static boolean toFlag(long value) {
        if (value != 0 && value != 1) {
            throw new MalformedException("a boolean is " + value);
        }
        return value == 1;
    }

    private Fields fieldsOf(long owner) {
        return owner == FieldValues.GAME
                ? world.state()
                : entities.handle(owner).fields();
    }

    private Object fieldValue(ByteReader in) {
        return switch (Fields.typeOf(in.upTo(FieldValues.HIGHEST_TYPE, "a field's type"))) {
            case INT -> argument(Param.INT, in);
            case LONG -> argument(Param.LONG, in);
            case BOOLEAN -> argument(Param.FLAG, in);
            case STRING -> argument(Param.TEXT, in);
            case ENTITY -> argument(Param.ENTITY, in);
            case INTS -> in.ints(ContractLimits.MAX_ARRAY);
        };
    }

    /** A call, which hands out its arguments in order as it is made. */
    private final class Invocation implements DecodedCall {
        private final Call call;
        private final List<Object> values;
        private int next;

        Invocation(Call call, List<Object> values) {
            this.call = call;
            this.values = values;
        }

        @Override
        public void make() {
            next = 0;
            switch (call) {
                case DYNAMIC_BODY -> world.dynamicBody(next(BodyDef.class));
                case KINEMATIC_BODY -> world.kinematicBody(next(BodyDef.class));
                case STATIC_BODY -> world.staticBody(next(BodyDef.class));
                case SPAWN -> world.spawn(next(BodyDef.class));
                case DESTROY -> destroyLive(entity());
                case SET_FIELD -> next(Fields.class).setAny(text(), next(Object.class));
                case REMOVE_FIELD -> next(Fields.class).remove(text());
                case SEED_RANDOM -> world.random().seed(next(Long.class));
                case DRAW_RANDOM -> world.random().nextLong();
                case SKIP_STEP -> world.skipStep();
                case APPLY_FORCE -> world.applyForce(entity(), number(), number(), number());
                case APPLY_TORQUE -> world.applyTorque(entity(), number(), number(), number());
                case APPLY_IMPULSE -> world.applyImpulse(entity(), number(), number(), number());
                case APPLY_IMPULSE_AT ->
                    world.applyImpulseAt(entity(), number(), number(), number(), number(), number(), number());
                case SET_VELOCITY -> world.setVelocity(entity(), number(), number(), number());
                case SET_VELOCITY_XZ -> world.setVelocityXZ(entity(), number(), number());
                case SET_ANGULAR_VELOCITY -> world.setAngularVelocity(entity(), number(), number(), number());
                case SET_ACCELERATION -> world.setAcceleration(entity(), number(), number(), number());
                case LOCK_ROTATIONS -> world.lockRotations(entity(), flag());
                case TELEPORT -> world.teleport(entity(), number(), number(), number());
                case SET_FACING -> world.setFacing(entity(), number(), number(), number());
                case SET_QUATERNION ->
                    world.setFacing(entity(), new Quaternion(number(), number(), number(), number()));
                case SET_NEXT_POSITION -> world.setNextPosition(entity(), number(), number(), number());
                case SET_GRAVITY -> world.setGravity(number(), number(), number());
                case SET_ENABLED -> world.setEnabled(entity(), flag());
                case SET_COLLIDER_ENABLED -> world.setColliderEnabled(entity(), number(), flag());
                case SET_LAYER -> world.setLayer(entity(), text());
                case SET_COLLIDER_LAYER -> world.setLayer(entity(), number(), text());
                case SET_HITS -> world.setHits(entity(), texts());
                case SET_COLLIDER_HITS -> world.setHits(entity(), number(), texts());
                case SET_FRICTION -> world.setFriction(entity(), number());
                case SET_RESTITUTION -> world.setRestitution(entity(), number());
                case SET_DAMPING -> world.setDamping(entity(), number());
                case SET_ANGULAR_DAMPING -> world.setAngularDamping(entity(), number());
                case SET_GRAVITY_SCALE -> world.setGravityScale(entity(), number());
                case SET_MASS -> world.setMass(entity(), number());
                case IGNORE_PAIR -> world.ignorePair(entity(), entity(), flag());
                case WALK -> world.walk(entity(), number(), number());
                case JUMP -> world.jump(entity(), number());
                case SET_TYPE -> world.setType(entity(), BodyType.withCode(number()));
                case SET_SHAPE -> world.setShape(entity(), number(), next(Shape.class), number(), number(), number());
                case SET_CHARACTER ->
                    world.setCharacter(entity(), flag() ? new CharacterDef(number(), number()) : null);
                case MAKE_JOINT -> world.joint(next(JointDef.class));
                case DESTROY_JOINT -> destroyLive(next(Joint.class));
                case SET_MOTOR_SPEED -> world.setMotorSpeed(next(Joint.class), number());
                case SET_SERVO_TARGET -> world.setServoTarget(next(Joint.class), number());
                case SET_STEERING -> world.setSteering(next(Joint.class), number());
                case SET_BRAKE -> world.setBrake(next(Joint.class), next(Long.class));
                case SET_MOTOR -> world.setMotor(next(Joint.class), number(), next(Long.class));
            }
        }

        /** A game may destroy what is already gone, but only a call that destroyed something is ever recorded. */
        private void destroyLive(Entity e) {
            check.call(call.method, e);
            entities.live(e, "e");
            world.destroy(e);
        }

        private void destroyLive(Joint joint) {
            joints.live(call, joint);
            world.destroy(joint);
        }

        @Override
        public boolean namesTheDead() {
            boolean dead = false;
            for (Object value : values) {
                if (value instanceof Entity entity) {
                    check.call(call.method, entity);
                    entities.requireOfThisTimeline(entity, "e");
                    dead |= !entity.isAlive();
                } else if (value instanceof Joint joint) {
                    check.call(call.method, joint);
                    joints.requireOfThisTimeline(joint);
                    dead |= !joint.isAlive();
                }
            }
            return dead;
        }

        private <T> T next(Class<T> type) {
            return type.cast(values.get(next++));
        }

        private Entity entity() {
            return next(Entity.class);
        }

        private int number() {
            return next(Integer.class);
        }

        private boolean flag() {
            return next(Boolean.class);
        }

        private String text() {
            return next(String.class);
        }

        private List<String> texts() {
            List<?> items = next(List.class);
            return items.stream().map(String.class::cast).collect(Lists.unmodifiable());
        }

        @Override
        public String toString() {
            StringJoiner words = new StringJoiner(", ", call.method + "(", ")");
            values.forEach(value -> words.add(Description.of(value)));
            return words.toString();
        }
    }
}
