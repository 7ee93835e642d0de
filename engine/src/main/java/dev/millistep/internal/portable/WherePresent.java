package dev.millistep.internal.portable;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lets a method call what Android API 26 lacks. Its class must try the call first, and do without if that fails. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface WherePresent {}
