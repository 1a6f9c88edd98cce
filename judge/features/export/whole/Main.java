/** Reads a case, calls the function in this folder, and prints its result. */
public class Main {
    private static String text;
    private static java.util.StringTokenizer words;

    public static void main(String[] unused) throws Exception {
        text = new String(System.in.readAllBytes(), "UTF-8");
        words = new java.util.StringTokenizer(text);
        System.setIn(new java.io.ByteArrayInputStream(("HEADER" + arguments()).getBytes("UTF-8")));
        JudgeHarness.run(unused);
    }

    private static String arguments() {
        return rest();
    }

    private static String rest() {
        return text.strip();
    }

    private static long number(String word) {
        return Long.parseLong(word);
    }

    private static String read(long rows, long columns, String kinds) {
        if (rows < 0 && columns < 0) {
            String word = words.nextToken();
            if (!kinds.equals("s")) return word;
            return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        java.util.StringJoiner list = new java.util.StringJoiner(",", "[", "]");
        for (int at = 0; at < (rows >= 0 ? rows : columns); at++) {
            String kind = String.valueOf(kinds.charAt(at % kinds.length()));
            list.add(rows >= 0 ? read(-1, columns, kinds) : read(-1, -1, kind));
        }
        return list.toString();
    }
}
