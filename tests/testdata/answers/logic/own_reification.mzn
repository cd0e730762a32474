% solutions: 9
% Each clause of both_reif inherits the annotation that it defines b, and is still no half definition of b.
var bool: p; var bool: q; var bool: r; var bool: s;
predicate both(var bool: u, var bool: v, var bool: w) = u /\ (v xor w);
predicate both_reif(var bool: u, var bool: v, var bool: w, var bool: b) =
  (b -> u) /\ (v \/ w \/ not b) /\ clause([], [v, w, b]) /\ (u /\ v /\ not w -> b) /\ (u /\ w /\ not v -> b);
constraint s \/ both(p, q, r);
constraint p \/ q \/ r;
