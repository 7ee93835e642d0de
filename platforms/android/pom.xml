<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millistep</groupId>
    <artifactId>millistep-platforms</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>millistep-android-check</artifactId>
  <name>Millistep Android check</name>
  <description>A small game for Android's compilers to shrink. A real one needs nothing from here.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
