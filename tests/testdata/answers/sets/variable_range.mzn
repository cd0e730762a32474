% optimum: -9
% A range with variable ends is a set variable. The best stretch is -4, 1, -6.
array[1..6] of int: change = [3, -4, 1, -6, 5, -2];
var 1..6: first;
var 1..6: last;
solve minimize sum(day in first..last)(change[day]);
