# To count up from every number is slow when they form one run.
class Solution:
    def longestConsecutive(self, nums):
        present, best = set(nums), 0
        for start in present:
            end = start
            while end in present:
                end += 1
            best = max(best, end - start)
        return best
