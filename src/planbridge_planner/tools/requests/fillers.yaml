# What the placeholders are filled with, model-written. Values are parted by semicolons, and <name> is another list.
place: <room>; <room>; <room>; <room>; <furniture>; <furniture>; <spot>; <spot>
source: <room>; <room>; <furniture>; <furniture>; <spot>
places: >-
  {place} and {place}; {room} and {room}; {place}, {place} and {place}; {room}, {room}, and {room}; {place}, {place}, {place};
  {room}, {room}, {room} and {room}; {room} {room} and {room}
room: >-
  the <room_name>; the <room_name>; the <room_name>; the <room_name>; the <room_name>; <room_name>; the <side> <room_name>;
  room <label_number>; ward <label_number>; <name>'s (office|room|bedroom); (my|our) <room_name>; the <kind> (room|area|hall|bay|zone|wing)
room_name: >-
  kitchen; bedroom; bathroom; living room; dining room; office; study; corridor; hallway; hall; garage; garden; pantry; lab; basement;
  attic; nursery; lobby; studio; balcony; library; gym; canteen; cafeteria; classroom; warehouse; workshop; storeroom; foyer; lounge;
  terrace; patio; porch; cellar; den; conservatory; atrium; auditorium; pharmacy; clinic; ward; restroom; toilet; bar; cafe; shop;
  showroom; gallery; archive; courtyard; yard; mailroom; boardroom; kitchenette; laboratory; laundry; playroom; entrance hall; chapel
kind: >-
  meeting; conference; server; break; waiting; storage; loading; packing; staff; guest; cold; clean; control; music; games; utility;
  changing; locker; print; copy; reading; shipping; receiving; assembly; sports; treatment; common; sitting; drying; supply; tool; parking
side: main; back; front; north; south; east; west; upstairs; small; big; old; new; second; other; rear
furniture: >-
  the <piece>; the <piece>; the <piece>; the <piece>; the <piece>; (my|your|his|her) <piece>; the <room_name> <piece>; <name>'s <piece>;
  the <colour> <piece>; the <piece> in the <room_name>; <piece>
piece: >-
  table; desk; sofa; couch; bed; shelf; bookcase; bookshelf; counter; countertop; fridge; refrigerator; sink; stove; oven; cabinet;
  cupboard; drawer; dresser; wardrobe; nightstand; bedside table; coffee table; dining table; side table; tv stand; armchair; chair;
  bench; workbench; printer; window; whiteboard; piano; fireplace; dishwasher; washing machine; microwave; freezer; bin; trash can;
  rack; trolley; cart; pallet; conveyor; locker; coat rack; potted plant; vending machine; water cooler; coffee machine; copier; lathe;
  scale; crane; easel; podium; stage; fish tank; statue; mirror; bathtub; stool; crib; safe; filing cabinet; treadmill; pool; van; tray
spot: >-
  reception; the reception desk; the front door; the back door; the (main|side|staff) entrance; the exit; the (fire|emergency) exit;
  the entrance; the lift; the elevator; the stairs; the gate; the front desk; the checkout; the till; the information desk;
  (table|gate|aisle|bay|bed|station|door|desk|line|shelf|zone|point|waypoint|booth|cell|platform) <label_number>;
  (table|gate|aisle|bay|bed|station) <label_number>; the (nurses|docking|packing|service|coffee|weighing) (station|point|desk|corner);
  the (pickup|drop off|meeting|assembly|start|check in) (point|spot|counter); security; accounts; radiology; dispatch; the corner
label_number: 1; 2; 3; 4; 5; 6; 7; 8; 9; 12; 14; 21; 101; 204; one; two; three; four; five; six; seven; eight; ten; twelve; A; B; C; 2B
noun: >-
  mug; cup; glass; plate; bowl; fork; spoon; knife; bottle; can; jar; box; bag; book; magazine; newspaper; pen; pencil; laptop; phone;
  tablet; charger cable; remote; key; wallet; umbrella; towel; pillow; blanket; apple; banana; orange; lemon; tomato; carrot; egg; cookie;
  sandwich; snack; drink; coke; beer; juice; sponge; candle; vase; toy; ball; teddy bear; shoe; hat; helmet; glove; hammer; drill; wrench;
  screwdriver; ladder; parcel; package; crate; folder; envelope; clipboard; stapler; scanner; badge; flashlight; battery pack; pan; pot;
  kettle; teapot; napkin; menu; wheelchair; walker; pill box; thermometer; chart; backpack; suitcase; fire extinguisher; hairbrush;
  toothbrush; picture frame; camera; watch; credit card; cereal box; water bottle; soap bar; energy bar; tissue box; cleaning supply; dish
mass: milk; water; bread; coffee; tea; juice; soap; sugar; tape; paper; fruit; food; wine; cheese; cereal; laundry; mail; ice; chips; scissors
colour: red; blue; green; yellow; black; white; grey; gray; orange; pink; purple; brown
adjective: <colour>; <colour>; <colour>; big; small; empty; dirty; clean; metal; plastic; wooden; new; spare; cold; tall; broken
thing: >-
  the <noun>; the <noun>; the <noun>; the <noun>; my <noun>; my <noun>; the <adjective> <noun>; the <mass>; that <noun>; <name>'s <noun>;
  the <noun>s; my <noun>s; all the <noun>s; the <piece>; <noun>; a <noun>; (his|her|our) <noun>; the (biggest|smallest|lightest) <noun>
athing: a <noun>; a <noun>; a <adjective> <noun>; any <mass>; some <mass>; any <noun>s; some <noun>s; one <noun>; something to (eat|drink|read)
things: <noun>s; <noun>s; <noun>s; <adjective> <noun>s; <piece>s; glasses; boxes; knives; dishes; items; objects; things; drinks
device: >-
  the (lamp|light|lights|tv|television|radio|fan|heater|stove|oven|kettle|microwave|printer|computer|projector|tap|dishwasher);
  the <room_name> (lamp|light|lights|fan|heater); the (desk|floor|reading|ceiling) (lamp|light); the coffee machine; the air conditioner
door: the (door|window|fridge|drawer|cabinet|cupboard|gate|oven|box|blinds|curtains|freezer|locker|lid); the <room_name> (door|window); the <side> door
someone: >-
  anyone; anybody; someone; somebody; anyone; anybody; someone; somebody; a person; any people; people; a <role>; any <role>s;
  (someone|anyone|somebody|a person) <pose>; (someone|anyone|a person) <dressed>
people: people; people; people; people; persons; folks; <role>s; <role>s; staff; (sitting|standing|waving|seated) (people|persons); people <pose>; people <dressed>; men; women
role: guest; visitor; customer; worker; nurse; doctor; patient; resident; student; teacher; waiter; driver; technician; colleague; chef; kid; client
human: person; person; person; man; woman; lady; guy; gentleman; girl; boy; one; fellow; <role>; <role>
pose: >-
  waving; sitting; standing; sitting down; lying down; who is waving; who's sitting; that is standing; pointing (left|right);
  pointing to the (left|right); raising (their|his|her) (left|right) (arm|hand); with (their|his|her) (left|right) (arm|hand) (up|raised)
garment: shirt; t shirt; blouse; sweater; jumper; coat; jacket; hoodie; dress; vest; hat; cap; scarf; apron; cardigan; suit; uniform; top
dressed: in (the|a) <colour> <garment>; in (the|a) <colour> <garment>; wearing (a|the) <colour> <garment>; with the <colour> <garment>; in <colour>; dressed in <colour>
person: >-
  <name>; <name>; <name>; <name>; <name>; the <human> <dressed>; the <human> <dressed>; the <human> <pose>; the <human>; the <role>;
  the (waving|sitting|standing|seated|lying) <human>; a <human>; (someone|somebody); (my|our) (mother|dad|boss|colleague|guest|friend); whoever is <pose>
name: >-
  Alex; Sam; Robin; Jordan; Taylor; Morgan; Charlie; Jamie; Maria; Anna; Emma; Sofia; Laura; Julia; Grace; Rose; Ruth; Helen; Nina; Zoe;
  John; Peter; Tom; Bill; Mark; Will; Frank; Jack; Luke; Ben; Omar; Ali; Ahmed; Yusuf; Leila; Amina; Ravi; Anil; Deepa; Sanjay; Wei; Chen;
  Yuki; Hiro; Min; Jin; Ivan; Olga; Pavel; Katya; Sven; Ingrid; Lars; Jose; Diego; Lucia; Paolo; Giulia; Pierre; Amelie; Kofi; Chidi; Zola;
  Tariq; Bogdan; Niamh; Oisin; Thandi; Xavier; Skyler; Axel; Simone; Adel; Jules; Dr Okafor; Mr Jones; Mrs Patel; Miss Lee; grandma; mum; dad
count: two; three; four; five; six; seven; eight; ten; twelve; 2; 3; 4; 5; 6; 10
times: twice; twice; <count> times; <count> times; <count> times; <count> times; thrice; x(2|3|4|5); (2|3|4)x; a couple of times
number: one; two; three; four; five; six; eight; ten; twelve; fifteen; twenty; twenty five; thirty; forty; forty five; fifty; sixty; ninety; 1; 2; 3; 5; 10; 15; 20; 25; 30; 45; 60; 75; 90; 120
distance: >-
  <number> (m|metres|meters|meters|cm|centimetres|centimeters|feet|ft|inches|yards|mm); <number> (m|metres|meters|cm|feet);
  (0.2|0.5|0.75|1.2|1.5|2.5|0,4|1,5) (m|metres|meters); half a (metre|meter|foot|yard); (a|one) (metre|meter|foot|yard); an inch;
  (one|two) and a half (metres|meters|feet); a (metre|meter) and a half; a couple of (metres|feet); (50cm|2m|30cm|3ft|1m|250mm)
angle: >-
  (10|15|20|30|45|60|90|120|135|180|270|360) (degrees|degrees|degrees|deg|°); (ten|fifteen|twenty|thirty|forty five|sixty|ninety) degrees;
  (a|one) hundred and (twenty|eighty) degrees; (1|0.5|1.57) (rad|radians)
duration: >-
  <number> (seconds|seconds|secs|s|sec|minutes|minutes|mins|min); <number> (seconds|minutes); (a|one) minute; half a minute; half an hour;
  an hour; a minute and a half; a couple of (minutes|seconds); (two|three) hours; (10s|30s|2min|5s); a few (seconds|minutes)
delay: <duration>
time: >-
  at <clock>; at <clock>; at <clock> (tomorrow|tonight|every day|on weekdays); (tomorrow|every day|on <day>|every <day>|every morning|tonight) at <clock>;
  every (hour|ten minutes|30 minutes|half hour|two hours|5 minutes); once an hour; at (noon|midnight); tomorrow morning; daily at <clock>
clock: six; 7; eight o'clock; 9 am; 5 pm; 6:30; 14:00; 7:15 pm; half past (two|seven); quarter to nine; ten thirty; eleven
day: Monday; Tuesday; Wednesday; Thursday; Friday; Saturday; Sunday
state: open; closed; shut; on; off; empty; sitting; standing; waving
message: >-
  <event> (is ready|has arrived|is here|is late|is cancelled|has started|is over|is waiting outside|is running late|has been moved);
  <event> (starts|begins|ends|leaves|closes) (at <clock>|in <duration>|soon|now); <event> has moved to (<day>|<room>); <event> is in <room>;
  I (am|will be) (late|in <room>|there in <duration>|back soon|on my way|waiting at <spot>); we (close|leave|start|need help) (at <clock>|soon|now);
  <name> (is looking for (him|her|them)|called|has left|needs <thing>|is waiting in <room>|wants a word); <thing> is (on|in|at) <furniture>;
  (he|she|they) (can go home|should come to <room>|left <thing> here|must not use <furniture>|did a great job|forgot <thing>);
  (his|her|their) (taxi|order|table|visitor|car|shift|coffee) is (ready|here|outside|waiting|over); it is time to (go|eat|leave|stop);
  there is (a call|a delivery|cake|a problem|a fire drill) (at <clock>|in <room>|at <spot>); <furniture> is (broken|fixed|out of order|free); I said (thanks|hi)
event: >-
  lunch; dinner; breakfast; the meeting; the delivery; the bus; the doctor; the truck; the class; the show; the order; the shift; the tour;
  the inspection; the party; the film; the kitchen; the van; the training; the post; tea; bingo; the interview
request: >-
  (call|phone|ring|text|see|meet) (me|<name>|reception|the office|home); (come|go) to <place>; come (here|over|down|and see me); hurry up;
  (bring|fetch|take|move|return|pick up|check|clean) <thing>; (open|close|lock) <door>; (turn|switch) (on|off) <device>; wait (for me|outside|<duration>);
  take (his|her|their|my|the) (pills|medicine|break|coat); be quiet; sign the form; water the plants; stop by later; put (his|her) <garment> on; drink some water
question: >-
  (if|whether) (he|she|they) (wants|needs|would like|has|has seen|found) (<mass>|<thing>|<athing>|help|anything|a break);
  (if|whether) (he|she|they) (is|are) (ready|ok|hungry|coming|free|done|busy|free on <day>); (if|whether) <event> (is ready|has arrived);
  (if|whether) (he|she|they) can (come|stay late|help|<request>); when <event> (starts|ends|arrives|is); where <thing> is; what (he|she|they) (wants|would like|needs) [to drink|for lunch];
  how (he|she) is [feeling]; how long it will take; how many <things> (he|she|they) (needs|ordered); what time <event> is; why <event> is late; who ordered <thing>
quote: >-
  "words"; "words"; "words"; "words"; <message>; good (morning|night|evening|luck); happy birthday; thank you; welcome [home|back]; goodbye; excuse me;
  mind the step; please stand back; sorry; congratulations; last call; five minutes left; bon appetit; well done
label: >-
  the <kind> (corner|spot|point|nook|station); the <piece>; <noun>s; home; base; (point|spot|station) <label_number>; <name>'s (desk|spot|seat);
  bedtime; lockup; rounds; night watch; good morning; closing time; lunch run; tea time; do the rounds; movie night; "words"; alpha; inspection; wake up; party time
joint: and; and; , and; and then; , then; , then; then; .; .; . Then; , and after that; . After that,; . Next,; , and finally; ,; . Also; . When you are done,; . Afterwards
before: >-
  please; robot,; hey robot,; ok,; okay; um; uh; hey,; right,; now; so; alright; hi,; excuse me,; listen,; yo; sorry,; oh and; hey buddy; well,
after: please; , love; , dear; , quick as you can; . Can you help?; . Could you do that?; , please; , thanks; thank you; for me; for me please; . Thanks!; , will you?; , would you?; now; right now; , ok?; , robot; , mate; when you can; pls; . Cheers
goods: >-
  <noun>; <noun>; <noun>; cupcake; muffin; pudding; pie; peach; plum; pear; salmon; sausage; yogurt; cracker; pretzel; wine glass; water glass;
  tumbler; saucer; teaspoon; ladle; spatula; whisk; lid; sock; shirt; scarf; brick; block; puzzle; doll; clamp; padlock; torch; comb; razor; soap;
  shampoo; deodorant; toothpaste; tuna; noodle pack; pickle jar; soda; lemonade; tea bag; chocolate bar; notebook; ruler; cable; mouse; disc; brush
few: 1; 2; 2; 3; 4; one; two; two; three; four; five; 2x; a couple of; a pair of
item: a <goods>; one <goods>; 1 <goods>; the <goods>; <few> <goods>s; <few> <goods>s; <few> <goods>; some <mass>; the <mass>; the <goods>s; all [the] <goods>s
load: >-
  <item>; <item>; <thing>; <thing>; <athing>; a <adjective> <goods>; (every|all|each) <goods>; (this|that) <goods>; the <extreme> <stuff>;
  a (bottle|can|bag|box|jar|slice) of <mass>; <needed>; a (round|long|flat|small|soft) <colour> (fruit|toy|thing|tool)
extreme: biggest; largest; smallest; tiniest; thinnest; thickest; tallest; longest; lightest; heaviest; most narrow; leftmost; right most
stuff: object; item; thing; one; object; item; snack; fruit; drink; utensil; dish; toy; tool; food
needed: >-
  (something|anything|a thing|an item|an object|a tool|what I need) (to|that I can use to|that will|to help me|that helps to) <purpose> [with];
  (something|a tool|an implement|a suitable item|a utensil|a device|a container) (for|good for|that is used for|meant for|handy for) <doing>;
  (something|anything|a snack|a drink|a fruit) (that is|that's|that is not|which isn't too|not too) <taste>; (something|anything) <taste>;
  a (snack|drink|treat) (with|without|that has|that has no) (sugar|caffeine|nuts|bubbles|a kick|a lot of protein)
purpose: >-
  cut string; open a bottle; write a note; wipe the table; dry my hands; stir the soup; tighten a screw; bang in a nail; drink tea from; keep warm;
  light a candle; measure the wall; water the plants; read; eat; play; sit on; carry the shopping in; mend a tear; peel an apple; scrub a pot
doing: >-
  cutting cardboard; opening tins; writing; wiping up; drying dishes; flipping eggs; fixing a bolt; holding flowers; serving soup; sweeping; playing catch;
  a headache; the rain; a sore throat; reading in the dark; storing leftovers; brushing hair; pouring milk
taste: sweet; salty; spicy; cold; warm; fizzy; healthy; crunchy; sour; filling; light; soft; fruity; refreshing
items: >-
  {item} and {item}; {item} and {item}; {item}, {item} and {item}; {item}, {item}, and {item}; {item}, {item}; {item} {item} and {item};
  {item}, {item}, {item} and {item}; {item} as well as {item}; {item} plus {item}; {item} along with {item}; {item} & {item}; {load}; {load}; {load}
hollow: >-
  the (fridge|refrigerator|freezer|dishwasher|microwave|oven|sink|cabinet|cupboard|drawer|bin|basket|box|bowl|bag|wardrobe|closet|pantry|hamper|safe);
  the (top|bottom|kitchen|bathroom|left|cutlery) (drawer|cabinet); a (box|bowl|drawer|cabinet); (fridge|dishwasher|sink|microwave)
somebody: >-
  <name>; <name>; <name>; the <human>; the <human>; a <human>; someone; the <human> <pose>; the <human> <pose>; the <human> who is <posing>; the <posing> <human>;
  the <human> that is <posing>; whoever is <posing>; someone <posing>; the <human> <dressed>; a <human> <posing>
posing: waving; sitting; seated; standing; lying down; pointing (left|right); pointing to the (left|right); raising (their|a|his|her) (left|right) (arm|hand)
