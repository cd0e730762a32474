% optimum: 41
% Only implications limit the objective: 5 * 8 + 1 beats 30 + 8.
var bool: fast;
var 1..8: effort;
var int: gain;
constraint fast -> gain <= 5 * effort + 1;
constraint not fast -> gain = 30 + effort;
solve maximize gain;
