#include <algorithm>
#include <cstdio>
int a[1000000];
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    std::stable_sort(a, a + n);
    for (int i = 0; i < n; i++) printf("%d\n", a[i]);
}
