% optimum: 232792559
var 1..100000000000: n;
constraint forall(k in 2..20)(n mod k = k - 1);
solve minimize n;
