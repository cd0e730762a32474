% solutions: 6
% MiniZinc itself finds that each condition is false. That leaves u = 1, p, not q, and v <= w.
include "globals.mzn";
var 1..3: u; var 1..3: v; var 1..3: w; var bool: p; var bool: q;
function var int: lack(var int: n) = 1 - n;
constraint lack(bool2int(u > 1)) >= 1;
constraint lack(bool2int(q \/ not p)) >= 1;
constraint lack(bool2int(lex_less([w, u], [v, u]))) >= 1;
