package dev.millistep.internal.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IntListTest {
    @Property(seed = "1", tries = 200)
    void sortsLikeTheJdkInEitherOrder(@ForAll List<Integer> values) {
        IntList list = new IntList();
        values.forEach(list::add);
        assertThat(list.toArray()).isEqualTo(values.stream().mapToInt(i -> i).toArray());
        list.sort();
        assertThat(list.toArray())
                .isEqualTo(values.stream().mapToInt(i -> i).sorted().toArray());
        list.sort((a, b) -> Integer.compare(b, a));
        assertThat(list.toArray())
                .isEqualTo(values.stream()
                        .sorted(Comparator.reverseOrder())
                        .mapToInt(i -> i)
                        .toArray());
    }

    @Property(seed = "2", tries = 200)
    void sortsASortedListWithAnyTail(@ForAll List<Integer> head, @ForAll List<Integer> tail) {
        IntList list = new IntList();
        head.stream().sorted().forEach(list::add);
        tail.forEach(list::add);
        int[] expected = Arrays.stream(list.toArray()).sorted().toArray();
        list.sortNearlySorted(Integer::compare);
        assertThat(list.toArray()).isEqualTo(expected);
    }
}
