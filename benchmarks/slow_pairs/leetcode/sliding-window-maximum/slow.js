// To look again whenever the maximum leaves is slow on falling numbers.
var maxSlidingWindow = function (nums, k) {
  const result = [];
  let best = -1;
  for (let start = 0; start + k <= nums.length; start++) {
    if (best < start) {
      best = start;
      for (let i = start; i < start + k; i++) if (nums[i] >= nums[best]) best = i;
    } else if (nums[start + k - 1] >= nums[best]) best = start + k - 1;
    result.push(nums[best]);
  }
  return result;
};
