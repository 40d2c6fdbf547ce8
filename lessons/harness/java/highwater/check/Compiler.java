package highwater.check;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles answers together with a lesson's own Java, in memory. */
public final class Compiler {
    /** Joining strings the old way spares each test the making of method handles. */
    private static final List<String> OPTIONS = List.of("-proc:none", "-g", "-nowarn", "-implicit:none", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final List<Path> sources = new ArrayList<>();

    /** It takes the Java files of those folders that exist. */
    public Compiler(Path... folders) throws IOException {
        for (Path folder : folders) {
            try (Stream<Path> inside = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
                inside.filter(file -> file.toString().endsWith(".java")).sorted().forEach(sources::add);
            }
        }
    }

    /** The answer is taken to be called {@code name}. Throws a Failure if the two do not compile. */
    public Program compile(Path answerFile, String name) throws IOException {
        return compile(answerFile, name, true);
    }

    /** Only an answer that runs in a trial can be guarded. */
    Program compile(Path answerFile, String name, boolean isGuarded) throws IOException {
        String text = new String(Files.readAllBytes(answerFile), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        JavaFileObject answer = new SimpleJavaFileObject(URI.create("answer:/" + name), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text;
            }
        };
        List<JavaFileObject> units = new ArrayList<>();
        files.getJavaFileObjectsFromPaths(sources).forEach(units::add);
        units.add(answer);

        Program program = new Program(name);
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        if (!javac.getTask(null, into(program, answer, isGuarded), said, OPTIONS, null, units).call()) {
            throw new CompileErrors(files, answerFile, name).explain(
                    said.getDiagnostics().stream().filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList(), answer);
        }
        program.weave();
        return program;
    }

    private JavaFileManager into(Program program, JavaFileObject answer, boolean isGuarded) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return new SimpleJavaFileObject(URI.create("class:/"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                if (source == answer && isGuarded) {
                                    program.addFromAnswer(name, toByteArray());
                                } else {
                                    program.addFromLesson(name, toByteArray());
                                }
                            }
                        };
                    }
                };
            }
        };
    }
}
