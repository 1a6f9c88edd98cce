#include <cstdio>
int height[500001], taller[500001];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        scanf("%d", height + i);
        int j = i - 1;
        while (j && height[j] < height[i]) j = taller[j];
        printf("%d ", taller[i] = j);
    }
}
