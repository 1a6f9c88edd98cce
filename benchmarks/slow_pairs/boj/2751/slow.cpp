// A first-pivot quicksort is slow on sorted input.
#include <algorithm>
#include <cstdio>
int a[1000000];
void quicksort(int low, int high) {
    while (low < high) {
        int last = low;
        for (int i = low + 1; i <= high; i++)
            if (a[i] < a[low]) std::swap(a[++last], a[i]);
        std::swap(a[low], a[last]);
        quicksort(low, last - 1);
        low = last + 1;
    }
}
int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    quicksort(0, n - 1);
    for (int i = 0; i < n; i++) printf("%d\n", a[i]);
}
