// Integer overflow, when the answer is above 2^31.
#include <cstdio>
int main() {
    int n, f[91] = {0, 1};
    scanf("%d", &n);
    for (int i = 2; i <= n; i++) f[i] = f[i - 1] + f[i - 2];
    printf("%d\n", f[n]);
}
