class Solution:
    def canCompleteCircuit(self, gas, cost):
        start = tank = 0
        for at in range(len(gas)):
            tank += gas[at] - cost[at]
            if tank < 0:
                start, tank = at + 1, 0
        return start if sum(gas) >= sum(cost) else -1
