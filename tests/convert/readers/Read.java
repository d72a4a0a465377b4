import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** For each line of a file, which has a charset and a code in hex, prints the code's UTF-8 in hex. */
class Read {
    public static void main(String[] arguments) throws Exception {
        var hex = HexFormat.of();
        var answers = new StringBuilder();
        for (var line : Files.readAllLines(Path.of(arguments[0]))) {
            var fields = line.split(" ");
            var text = new String(hex.parseHex(fields[1]), fields[0]);
            answers.append(hex.formatHex(text.getBytes("UTF-8"))).append('\n');
        }
        System.out.print(answers);
    }
}
