// A scan to the left is slow when the towers only rise.
#include <cstdio>
int height[500001];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", height + i);
        int j = i - 1;
        while (j && height[j] < height[i]) j--;
        printf("%d ", j);
    }
}
