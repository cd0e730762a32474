% Choose sets that cover every element, at the least cost.
% The sets come by falling cost per element, and the search leaves out each one that it can.
% More instances: seapearl-go generate set-cover -o DIR

int: elements;
int: sets;
array[1..sets] of int: cost;
array[1..elements] of set of 1..sets: covered_by;

array[1..sets] of var bool: chosen;
var 0..sum(cost): total;

constraint forall(e in 1..elements)(exists(s in covered_by[e])(chosen[s]));
constraint total = sum(s in 1..sets)(cost[s] * chosen[s]);

solve :: bool_search(chosen, input_order, indomain_min) minimize total;
