package highwater.check;

import highwater.trial.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Turns what javac says of an answer into a sentence that its writer can act on. */
record CompileErrors(JavaFileManager files, Path answerFile, String name) {
    private static final int MOST_ERRORS = 5;
    private static final Pattern UNKNOWN = Pattern.compile("symbol: +(?:class|variable|method) (\\w+)|package (\\w+) does not exist");
    /** Where a class that lacks its import is looked for. */
    private static final List<String> PACKAGES = List.of("io.netty.channel", "io.netty.channel.group", "io.netty.buffer", "io.netty.util",
            "io.netty.util.concurrent", "io.netty.handler.codec", "io.netty.handler.timeout", "io.netty.handler.flush", "java.util",
            "java.util.function", "java.util.concurrent", "java.util.concurrent.atomic", "java.util.concurrent.locks", "java.time",
            "java.nio.channels", "java.nio.charset");

    Failure explain(List<Diagnostic<? extends JavaFileObject>> errors, JavaFileObject answer) throws IOException {
        List<Diagnostic<? extends JavaFileObject>> own = errors.stream().filter(error -> error.getSource() == answer).toList();
        if (own.isEmpty()) {
            return new Failure(Failure.Kind.DOES_NOT_BUILD, "You have not defined something that the tests use. Keep the starter's "
                    + "package, class, constructor and methods as they are declared.", 0, listed(errors));
        }
        String first = own.get(0).getMessage(Locale.ROOT);
        Matcher unknown = UNKNOWN.matcher(first);
        String symbol = !unknown.find() ? "" : unknown.group(1) != null ? unknown.group(1) : unknown.group(2);
        String error = symbol.isEmpty() ? first.lines().findFirst().orElse("") + "." : "cannot find `" + symbol + "`." + adviceOn(symbol);
        return new Failure(Failure.Kind.DOES_NOT_BUILD, name + " does not compile: " + error, (int) own.get(0).getLineNumber(), listed(own));
    }

    private String adviceOn(String symbol) throws IOException {
        if (symbol.matches("[a-z]+(_[a-z]+)+")) {
            String spelling = Pattern.compile("_(.)").matcher(symbol).replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT));
            return "\nThat is the spelling of the C++ port. In Java it would be `" + spelling + "`.";
        }
        if (Files.exists(answerFile.resolveSibling(symbol + ".java")) && !name.equals(symbol + ".java")) {
            return "\nThe check compiles no other file of yours, so declare `" + symbol + "` in " + name + ".";
        }
        for (String place : PACKAGES) {
            String type = place + "." + symbol;
            if (files.getJavaFileForInput(StandardLocation.CLASS_PATH, type, JavaFileObject.Kind.CLASS) != null
                    || Class.forName(Object.class.getModule(), type) != null) {
                return "\nIt may only lack its import: `import " + type + ";`";
            }
        }
        return "";
    }

    private static String listed(List<Diagnostic<? extends JavaFileObject>> errors) {
        return errors.stream().limit(MOST_ERRORS).map(error -> (error.getSource() == null ? ""
                : Path.of(error.getSource().getName()).getFileName() + ":" + error.getLineNumber() + ": ")
                + error.getMessage(Locale.ROOT) + "\n").collect(Collectors.joining());
    }
}
