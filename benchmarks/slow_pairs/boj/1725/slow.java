// To widen each bar is slow when many are equally high.
import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        int[] height = new int[n];
        for (int i = 0; i < n; i++) height[i] = Integer.parseInt(in.readLine().trim());
        long best = 0;
        for (int i = 0; i < n; i++) {
            int left = i, right = i;
            while (left >= 0 && height[left] >= height[i]) left--;
            while (right < n && height[right] >= height[i]) right++;
            best = Math.max(best, (long) height[i] * (right - left - 1));
        }
        System.out.println(best);
    }
}
