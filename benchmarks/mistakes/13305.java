// Integer overflow, when the answer is above 2^31.
import java.io.*;

public class Main {
    static StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int[] road = new int[next() - 1];
        for (int i = 0; i < road.length; i++) road[i] = next();
        int cheapest = Integer.MAX_VALUE;
        long total = 0;
        for (int length : road) {
            cheapest = Math.min(cheapest, next());
            total += cheapest * length;
        }
        System.out.println(total);
    }
}
