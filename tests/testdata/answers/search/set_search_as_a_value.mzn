% first: pair = [1..1, 1..1];
% Models probe the library by showing a search over constant sets.
array[1..2] of var set of 1..3: pair;
constraint forall(s in pair)(card(s) = 1);
constraint show(set_search([{}], input_order, indomain_min, complete)) != "";
solve :: set_search(pair, input_order, indomain_min) satisfy;
