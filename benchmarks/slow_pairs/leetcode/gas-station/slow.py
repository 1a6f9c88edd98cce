# To try every start is slow when the tank runs dry only near the end.
class Solution:
    def canCompleteCircuit(self, gas, cost):
        n = len(gas)
        for start in range(n):
            tank = 0
            for step in range(n):
                tank += gas[(start + step) % n] - cost[(start + step) % n]
                if tank < 0:
                    break
            else:
                return start
        return -1
