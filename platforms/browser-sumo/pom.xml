<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millistep</groupId>
    <artifactId>millistep-platforms</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>millistep-browser-sumo</artifactId>
  <name>Millistep sumo in a browser</name>
  <description>The example's rules, compiled for a browser and played through a match server.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.millistep</groupId>
      <artifactId>millistep-teavm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>example</groupId>
      <artifactId>sumo</artifactId>
      <version>1</version>
    </dependency>
    <!-- TeaVM's own annotations refer to it, and javac warns without it. -->
    <dependency>
      <groupId>org.jetbrains</groupId>
      <artifactId>annotations</artifactId>
      <version>26.0.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/page</directory>
        <targetPath>${project.build.directory}/site</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>compile</goal>
              <goal>copy-webassembly-gc-runtime</goal>
            </goals>
            <configuration>
              <mainClass>example.sumo.Tab</mainClass>
              <targetDirectory>${project.build.directory}/site</targetDirectory>
              <!-- JavaScript has no 64-bit integer but BigInt. -->
              <targetType>WEBASSEMBLY_GC</targetType>
              <optimizationLevel>ADVANCED</optimizationLevel>
              <!-- Millistep refuses some damaged input by catching what Java throws for it. -->
              <strict>true</strict>
              <assertionsRemoved>true</assertionsRemoved>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
