"""The rules of Politraces, one subject to a file. In the rulebook's order:

setup         roles and first holdings, and the quick start
turn          income, operations, the roll, the cell
operations    what a player may do before and after rolling
treasury      exchange, and paying a price
estate        owning and selling property
deals         trades, gifts and promises
debt          what follows when a player cannot pay
election      standing, the call, the ballot and the places
sectors       the seven cells of a sector
chance        the Chance cards
market        buying and selling at a Market
visits        another player's Institution, and waivers
talk          speeches, and the quiz that can stand in for speaking
debate        the Debate
big_circle    the other cells of the Big Circle
detours       the Resort and Jail
small_circle  the Candidates' cells
"""
