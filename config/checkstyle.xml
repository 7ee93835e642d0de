<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. Integer kernels pass vectors as scalars and are full of shifts, so there
     are no rules on magic numbers, parameter counts or variables per line. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="FileLength">
    <property name="fileExtensions" value="java"/>
    <property name="max" value="1000"/>
  </module>
  <!-- Only the exported packages need Javadoc on all that is public. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="api"/>
    <property name="files" value="^(?!.*(engine|replay).src.main.java.dev.millistep.((replay|lockstep|render|selftest|server).)?\w+\.java$)"/>
  </module>
  <module name="TreeWalker">
    <module name="MethodLength">
      <property name="max" value="100"/>
      <property name="countEmpty" value="false"/>
    </module>
    <module name="EmptyCatchBlock">
      <property name="exceptionVariableName" value="expected|ignored"/>
    </module>
    <module name="NeedBraces">
      <property name="allowSingleLineStatement" value="true"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="IllegalImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>
    <module name="OuterTypeFilename"/>
    <module name="OneTopLevelClass"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>
    <module name="ArrayTypeStyle"/>
    <module name="UpperEll"/>
    <module name="ModifierOrder"/>
    <module name="CovariantEquals"/>
    <module name="EqualsHashCode"/>
    <module name="DefaultComesLast"/>
    <module name="FallThrough"/>
    <module name="EmptyStatement"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="NoFinalizer"/>
    <module name="InvalidJavadocPosition"/>
    <module name="MissingJavadocType">
      <property name="id" value="api"/>
    </module>
    <module name="MissingJavadocMethod">
      <property name="id" value="api"/>
    </module>
    <module name="JavadocVariable">
      <property name="id" value="api"/>
      <property name="accessModifiers" value="public"/>
    </module>
  </module>
</module>
