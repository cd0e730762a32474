% The annotations that seapearl-go adds. A model gets them by: include "seapearl.mzn";

/** @group seapearl Walk the tree by limited discrepancy search, widened until it is complete. */
annotation limited_discrepancy;

/** @group seapearl Optimise by scatter search, which compares and combines solutions by \a vars. */
annotation scatter_search(array[int] of var int: vars);

/** @group seapearl Try first the value that the network prefers. */
annotation indomain_learned;

/** @group seapearl Choose values by Monte Carlo tree search, guided by the network. */
annotation indomain_mcts;
