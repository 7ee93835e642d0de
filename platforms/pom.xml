<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millistep</groupId>
    <artifactId>millistep-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>millistep-platforms</artifactId>
  <packaging>pom</packaging>
  <name>Millistep platforms</name>
  <description>Modules for other platforms. Only the profile "platforms" builds them.</description>

  <modules>
    <module>gdx</module>
    <module>gdx-sample</module>
    <module>spark</module>
    <module>android</module>
    <module>teavm</module>
    <module>verifier</module>
    <module>browser-sumo</module>
    <!-- Those two are built with its rules. -->
    <module>../examples/sumo</module>
  </modules>

  <properties>
    <teavm.version>0.16.0</teavm.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millistep</groupId>
      <artifactId>millistep-replay</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
