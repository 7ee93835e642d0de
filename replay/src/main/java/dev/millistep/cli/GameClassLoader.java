package dev.millistep.cli;

import dev.millistep.lockstep.Rules;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives rules the classes that their game has: the JDK's, Millistep's, and their own class path. It hides the libraries
 * inside this command, of which the game may have other versions or none.
 */
final class GameClassLoader extends URLClassLoader {
    private static final String MILLISTEP = "dev.millistep.";

    /** The command's loader stays the parent, since services of the JDK are found through it. */
    GameClassLoader(URL[] classPath) {
        super(classPath, Rules.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> found = super.loadClass(name, resolve);
            // A game's jar may hold Millistep too, but its rules must implement this command's Rules.
            if (equals(found.getClassLoader()) || name.startsWith(MILLISTEP) || isOfJdk(found)) return found;
            return findClass(name);
        }
    }

    private static boolean isOfJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL ofJdk = getPlatformClassLoader().getResource(name);
        return ofJdk == null ? findResource(name) : ofJdk;
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> all = Collections.list(getPlatformClassLoader().getResources(name));
        all.addAll(Collections.list(findResources(name)));
        return Collections.enumeration(all);
    }
}
