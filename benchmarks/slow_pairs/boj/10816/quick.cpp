#include <algorithm>
#include <cstdio>
int card[500000];
int main() {
    int n, m, wanted;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", card + i);
    std::sort(card, card + n);
    for (scanf("%d", &m); m--;) {
        scanf("%d", &wanted);
        int *end = std::upper_bound(card, card + n, wanted);
        printf("%d ", int(end - std::lower_bound(card, card + n, wanted)));
    }
}
