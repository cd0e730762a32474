% optimum: 600000001
var set of 1..1000000000: s;
var set of 1..1000000000: t;
constraint card(s) = 400000000 /\ s subset t /\ not (7 in t);
solve maximize min(t);
