package dev.millistep;

import dev.millistep.internal.bytes.ByteReader;
import dev.millistep.internal.bytes.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One decoded call. Making it hands out the arguments in order. */
final class Arguments {
    private final List<Object> values = new ArrayList<>();
    private final Call call;
    private int next;

    Arguments(ByteReader in, Internals world) {
        long code = in.unsigned();
        Call known = Call.withCode(code);
        if (known == null) {
            throw new MalformedException("there is no call " + Long.toUnsignedString(code));
        }
        call = known;
        for (Param param : call.params) {
            values.add(param.read(in, world));
        }
    }

    void makeOn(World world) {
        next = 0;
        call.action.accept(world, this);
    }

    /** Whether it is for something that was destroyed, so that a step would drop it. What never existed is refused. */
    boolean namesTheDead(Internals world) {
        boolean dead = false;
        for (Object value : values) {
            if (value instanceof Entity entity) {
                world.check.call(call.method, entity);
                world.entities.requireOfThisTimeline(entity, "e");
                dead |= !entity.isAlive();
            } else if (value instanceof Joint joint) {
                world.check.call(call.method, joint);
                world.joints.requireOfThisTimeline(joint);
                dead |= !joint.isAlive();
            }
        }
        return dead;
    }

    <T> T next(Class<T> type) {
        return type.cast(values.get(next++));
    }

    Entity entity() {
        return next(Entity.class);
    }

    int number() {
        return next(Integer.class);
    }

    boolean flag() {
        return next(Boolean.class);
    }

    String text() {
        return next(String.class);
    }

    List<String> texts() {
        List<?> items = next(List.class);
        return items.stream().map(String.class::cast).toList();
    }

    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(", ", call.method + "(", ")");
        values.forEach(value -> words.add(Description.of(value)));
        return words.toString();
    }
}
