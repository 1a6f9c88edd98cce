import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        int[] height = new int[n + 2], stack = new int[n + 2];
        for (int i = 1; i <= n; i++) height[i] = Integer.parseInt(in.readLine().trim());
        long best = 0;
        for (int i = 1, top = 0; i <= n + 1; i++) {
            while (height[stack[top]] > height[i]) {
                long bar = height[stack[top--]];
                best = Math.max(best, bar * (i - stack[top] - 1));
            }
            stack[++top] = i;
        }
        System.out.println(best);
    }
}
