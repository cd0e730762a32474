% solutions: 2
% The conjunction of nothing holds and the disjunction of nothing does not, so n is 3 or 4.
var bool: every;
var bool: some;
var 0..4: n;
constraint array_bool_and([], every);
constraint bool_clause_reif([], [], some);
constraint n >= 3 * every + some;
