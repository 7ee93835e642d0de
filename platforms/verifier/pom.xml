<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.millistep</groupId>
    <artifactId>millistep-platforms</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>millistep-verifier</artifactId>
  <name>Millistep verifier page</name>
  <description>One HTML file on which a person drops a replay, to verify and watch it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.millistep</groupId>
      <artifactId>millistep-teavm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The rules whose matches the page can verify. Put yours here. -->
    <dependency>
      <groupId>example</groupId>
      <artifactId>sumo</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>com.jcraft</groupId>
      <artifactId>jzlib</artifactId>
      <version>1.1.3</version>
    </dependency>
    <!-- The viewer's scripts. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>three</artifactId>
      <version>0.181.1</version>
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
              <mainClass>dev.millistep.verifier.Exports</mainClass>
              <targetDirectory>${project.build.directory}/wasm</targetDirectory>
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
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.millistep.verifier.Bundler</mainClass>
              <arguments>${project.basedir}</arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
