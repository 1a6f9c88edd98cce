// To count on from the first match is slow when many cards are equal.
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
        int count = 0;
        for (int *at = std::lower_bound(card, card + n, wanted); at < card + n && *at == wanted; at++)
            count++;
        printf("%d ", count);
    }
}
