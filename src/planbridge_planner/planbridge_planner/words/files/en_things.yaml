# What people know about household things, model-written. docs/reference/file-formats.md explains the sections.
version: 1
language: en

# Other words for the kinds below.
nouns:
  cleaning supply: cleaning product, cleaning item, cleaning material, cleaning stuff, cleaning agent, cleaning equipment
  office supply: office item, school supply, stationery, desk supply, writing supply
  art supply: craft supply, art material, arts and crafts supply
  baked goods: bakery item, baked good
  outerwear: outer wear, outdoor clothes, outdoor clothing, outer clothing
  formal clothes: formal wear, formalwear, formal clothing, business clothes, dress clothes, work clothes, business attire, formal attire
  casual clothes: casual wear, casual clothing, everyday clothes, informal clothes
  sportswear: athletic wear, athletic clothes, workout clothes, gym clothes, activewear, exercise clothes, sports clothes, athletic clothing
  sleepwear: nightwear, nightclothes, night clothes
  winter clothes: winter wear, warm clothes, winter clothing, winter gear
  summer clothes: summer wear, summer clothing
  underwear: undergarment, underclothes
  bedding: bed linen, bedclothes
  stuffed animal: soft toy, plush toy, cuddly toy, stuffed toy, plushie
  sports equipment: sporting equipment, sporting goods, sports gear, sports item, sport equipment
  exercise equipment: workout equipment, fitness equipment, gym equipment, workout gear, exercise gear
  electronics: electronic device, gadget, electronic item
  medication: medical supply, meds
  toiletry: personal care item, hygiene product, bathroom supply, personal care product
  cosmetics: makeup, make up, beauty product
  decoration: decor, decorative item, home decor
  reading material: reading matter
  dinnerware: dishware
  kitchen tool: cooking tool, cooking utensil, kitchen utensil, kitchen gadget
  kitchen appliance: small appliance, cooking appliance
  paper product: paper goods
  canned goods: canned food, tinned food, canned item, tinned goods
  packaged food: packaged goods, boxed food, processed food
  packaged meal: instant meal, ready meal, instant food, boxed meal
  prepared food: cooked food, leftover, prepared meal, ready food
  breakfast food: breakfast item
  baking ingredient: baking supply
  dry ingredient: dry goods, dried goods
  sweets: sweet treat, confectionery
  recyclable: recyclable item
  heavy item: heavy thing, heavy object, heavy stuff
  light item: light thing, light object, lightweight item, light stuff
  fragile item: fragile thing, breakable, breakable item, fragile object
  valuables: valuable item
  pet supply: pet item, pet stuff
  baby item: baby supply, baby thing, baby stuff

# Kinds as shops and households have them, and their members, which may be kinds too. A thing is what the longest ending of
# its name is. "canned *" is whatever begins so.
kinds:
  # Clothes
  clothes: >-
    outerwear, shirt, pants, shorts, underwear, sleepwear, sportswear, formal clothes, casual clothes, winter clothes, summer clothes,
    sweater, skirt, dress, sock, tights, swimsuit
  outerwear: coat, jacket, parka, windbreaker, raincoat, anorak, poncho, overcoat, peacoat, puffer, fleece, cape, gilet, puffer vest, down vest, shell
  shirt: t shirt, tshirt, tee, blouse, polo, tank top, crop top, jersey, turtleneck, henley, camisole, tunic, button down, flannel
  sweater: jumper, pullover, cardigan, hoodie, sweatshirt
  pants: trousers, jeans, chinos, khakis, slacks, leggings, sweatpants, joggers, corduroys, capris, overalls, levis
  underwear: bra, boxers, briefs, panties, boxer shorts, undershirt, lingerie, long johns, sock
  sleepwear: pajamas, pyjamas, nightgown, nightie, robe, bathrobe, pajama pants, pajama top
  sportswear: tracksuit, leggings, yoga pants, sports bra, gym shorts, running shorts, athletic shorts, jersey, joggers, swimsuit, swim trunks
  formal clothes: >-
    suit, tuxedo, blazer, tie, bow tie, necktie, dress shirt, dress pants, slacks, gown, waistcoat, suit jacket, tuxedo jacket, suit pants,
    cocktail dress, evening dress, pencil skirt, sport coat, cummerbund, dress shoe, blouse
  casual clothes: t shirt, tshirt, tee, jeans, hoodie, sweatshirt, sweatpants, shorts, leggings, tank top, joggers, tracksuit, sundress, polo, flannel shirt, sweater
  winter clothes: coat, parka, sweater, scarf, glove, mitten, beanie, earmuffs, ski jacket, snow pants, thermal underwear, wool sock, down jacket
  summer clothes: shorts, tank top, t shirt, sundress, swimsuit, bikini, swim trunks, sun hat
  shoe: sneaker, trainer, boot, sandal, slipper, flip flop, loafer, high heel, heels, flats, cleat, clog, moccasin, oxfords, crocs, uggs, converse
  footwear: shoe
  hat: cap, beanie, beret, fedora, visor
  accessory: hat, scarf, belt, tie, glove, sunglasses, watch, jewelry, wallet, purse, handbag, headband, hair tie, scrunchie, umbrella
  jewelry: necklace, bracelet, earring, wedding ring, gold ring, silver ring, diamond ring, brooch, pendant, anklet, cufflink
  bag: backpack, rucksack, purse, handbag, tote, satchel, briefcase, duffel, suitcase, clutch, fanny pack
  bedding: sheet, bed sheet, bedsheet, duvet, duvet cover, comforter, quilt, blanket, pillow, pillowcase, pillow case, mattress protector, mattress pad, bedspread, bed skirt
  linen: bedding, towel, washcloth, tablecloth
  # Play and sport
  toy: >-
    toy *, stuffed animal, action figure, doll, game, puzzle, lego, duplo, mega bloks, building block, toy, dollhouse, rubiks cube, yo yo, slinky, kite,
    rc car, rc airplane, rc helicopter, remote control car, hot wheels, matchbox car, model train, train set, nerf gun, water gun, play doh, playdough,
    rattle, spinning top, fidget spinner, rubber duck, marble, frisbee, etch a sketch, mr potato head, lincoln logs, playmobil, puppet, bouncy ball
  stuffed animal: stuffed *, plush *, plush, teddy bear, teddy, beanie baby, squishmallow
  action figure: figure, gi joe, transformer
  doll: barbie
  game: board game, card game, chess, checkers, monopoly, scrabble, jenga, uno, playing cards, deck of cards, trading cards, dominoes, dice, clue, risk, catan
  sports equipment: >-
    exercise equipment, football, soccer ball, basketball, baseball, volleyball, tennis ball, golf ball, rugby ball, racket, racquet, baseball bat,
    golf club, hockey stick, baseball glove, boxing glove, helmet, skateboard, skate, frisbee, shin guard, ping pong paddle, swim goggles, ski
  exercise equipment: dumbbell, kettlebell, barbell, weight, yoga mat, yoga block, resistance band, jump rope, foam roller, medicine ball, exercise ball, ab roller, ab wheel, pull up bar
  instrument: guitar, ukulele, violin, flute, harmonica, drum, trumpet, recorder, tambourine
  # Reading, writing and media
  book: novel, textbook, cookbook, paperback, hardcover, dictionary, encyclopedia, biography, autobiography, memoir, atlas, bible, manga, guidebook, storybook, thesaurus
  magazine: national geographic, vogue, the economist, new yorker, readers digest
  reading material: book, magazine, newspaper, comic, catalog, brochure
  homework: research paper, term paper, essay, worksheet, assignment, lab report, book report, problem set, workbook
  paper: >-
    envelope, newspaper, catalog, flyer, receipt, junk mail, mail, letter, brochure, pamphlet, coupon, printout, bill, postcard, scrap paper,
    crumpled paper, printer paper, sticky note
  document: letter, bill, contract, form, report, passport, invoice, certificate, bank statement, receipt
  office supply: >-
    pen, pencil, marker, highlighter, sharpie, stapler, staple, paper clip, binder clip, eraser, ruler, notebook, notepad, envelope, folder, binder,
    scotch tape, sticky note, post it, glue, glue stick, scissors, calculator, hole punch, pencil sharpener, thumbtack, rubber band, index card
  art supply: crayon, paint, paintbrush, paint brush, colored pencil, marker, sketchbook, canvas, glitter, clay, yarn, watercolor, chalk, construction paper
  disc: dvd, cd, blu ray
  media: disc, dvd *, vhs tape, cassette, vinyl record, video game, movie, home movie
  electronics: >-
    laptop, phone, smartphone, iphone, ipad, tablet, computer, macbook, kindle, e reader, camera, headphones, earbuds, airpods, speaker, charger, cable,
    power bank, remote, remote control, controller, game console, xbox, playstation, nintendo switch, chromecast, roku, keyboard, computer mouse,
    wireless mouse, router, smartwatch, fitbit, hard drive, flash drive, usb stick, monitor, radio, headset, alarm clock, gopro, echo dot
  # Around the house
  tool: >-
    hammer, screwdriver, wrench, spanner, pliers, drill, saw, tape measure, measuring tape, level, utility knife, box cutter, clamp, chisel, allen key,
    mallet, crowbar, wire cutter, socket set, sandpaper, flashlight
  hardware: screw, nail, bolt, washer, hinge, hook
  garden tool: trowel, rake, shovel, spade, hoe, shears, pruner, watering can, garden hose, gardening glove
  cleaning supply: >-
    cleanser, cleaner, detergent, soap, dish soap, sponge, scrubber, scrub brush, rag, cloth, duster, bleach, disinfectant, spray bottle, wipe, polish,
    dishwasher tab, mop, broom, dustpan, windex, lysol, clorox, febreze, swiffer, microfiber towel, steel wool, scouring pad, rubber glove, toilet brush,
    air freshener, fabric softener, stain remover, magic eraser, cleaning spray, disinfectant spray, lint roller, squeegee
  toiletry: >-
    shampoo, conditioner, toothbrush, toothpaste, floss, mouthwash, deodorant, razor, shaving cream, lotion, body wash, face wash, soap, comb, hairbrush,
    sunscreen, moisturizer, cotton swab, nail clipper, hair spray, hair gel, hand sanitizer
  cosmetics: lipstick, mascara, foundation, eyeliner, eye shadow, eyeshadow, blush, concealer, nail polish, perfume, lip balm, lip gloss
  medication: >-
    painkiller, medicine, pill, vitamin, antacid, antibiotic, antihistamine, cough syrup, cough drop, eye drops, inhaler, ointment, bandage, band aid,
    claritin, zyrtec, benadryl, tums, pepto bismol, nyquil, dayquil, mucinex, sudafed, melatonin, insulin
  painkiller: aspirin, ibuprofen, paracetamol, acetaminophen, advil, tylenol, aleve, motrin, nurofen
  tissue: kleenex
  trash can: landfill bin, general waste bin
  decoration: decorative *, vase, candle, picture frame, photo frame, figurine, statue, sculpture, ornament, wreath, snow globe, flowers, potted plant, centerpiece
  pet supply: dog *, cat *, leash, collar, kibble, chew toy, litter
  baby item: baby *, diaper, nappy, pacifier, bib, rattle, sippy cup
  valuables: jewelry, wallet, watch, passport, cash, credit card
  trash: used tissue, wrapper, banana peel, orange peel, apple core, eggshell, dirty napkin, crumpled paper, food scraps, coffee grounds, used napkin
  recyclable: empty *, soda can, aluminum can, tin can, plastic bottle, glass bottle, glass jar, cardboard, cardboard box, newspaper, magazine, paper, milk jug
  heavy item: >-
    stone *, cast iron *, dumbbell, kettlebell, barbell, weight, brick, rock, anvil, bowling ball, toolbox, textbook, encyclopedia, dutch oven, watermelon,
    sculpture, statue, sandbag, car battery
  light item: feather, tissue, tissue paper, napkin, scarf, paper, envelope, balloon, cotton ball, pen, pencil, sponge, coaster, sock, ribbon, leaf
  fragile item: glass *, ceramic *, porcelain *, crystal *, wine glass, vase, mirror, teacup, light bulb, egg, picture frame
  # Kitchen things
  cutlery: fork, spoon, knife, teaspoon, tablespoon, chopsticks, spork
  silverware: cutlery
  dinnerware: plate, bowl, cup, mug, glass, saucer, platter, teacup, tumbler, ramekin, dish, gravy boat, goblet
  drinkware: cup, mug, glass, tumbler, teacup, goblet, champagne flute, thermos
  cookware: pot, pan, saucepan, skillet, wok, dutch oven, stockpot, griddle, casserole dish, pressure cooker, steamer, bakeware
  bakeware: baking sheet, cookie sheet, muffin tin, muffin pan, cake pan, loaf pan, pie dish, baking dish, baking pan, rolling pin, cooling rack, cookie cutter
  kitchen tool: >-
    spatula, whisk, ladle, tongs, peeler, grater, colander, strainer, sieve, can opener, bottle opener, corkscrew, measuring cup, measuring spoon, rolling pin,
    garlic press, masher, pizza cutter, zester, meat thermometer, cutting board, chopping board, wooden spoon, slotted spoon, funnel, kitchen shears,
    ice cream scoop, basting brush, kitchen scale, mandoline, turner, meat tenderizer, salad spinner
  utensil: cutlery, kitchen tool
  kitchen appliance: >-
    blender, toaster, toaster oven, mixer, food processor, coffee maker, coffee machine, electric kettle, rice cooker, slow cooker, crock pot, instant pot,
    air fryer, waffle maker, waffle iron, juicer, bread maker, bread machine, coffee grinder, panini press, keurig, nutribullet, vitamix
  baking appliance: mixer, bread maker, bread machine, waffle maker, waffle iron
  appliance: kitchen appliance, hair dryer, vacuum
  food container: tupperware, lunch box, lunchbox, mason jar, ziploc bag, storage container, plastic container
  paper product: paper *, napkin, tissue, tissue box, toilet paper, coffee filter, parchment paper, wax paper
  disposable: disposable *, compostable *, styrofoam *, paper plate, paper cup, paper bowl, plastic fork, plastic spoon, plastic knife, plastic cup, straw, styrofoam cup
  # Food and drink
  food: snack, ingredient, prepared food, packaged food, breakfast food, baked goods, sweets
  ingredient: >-
    vegetable, fruit, meat, seafood, dairy, grain, pasta, legume, seasoning, sauce, cooking oil, vinegar, baking ingredient, canned goods, egg, tofu, broth,
    stock, mushroom, lemon juice, lime juice, tomato paste, breadcrumbs, coconut milk
  snack: >-
    chips, crisps, cracker, cookie, pretzel, popcorn, granola bar, energy bar, protein bar, trail mix, jerky, rice cake, fruit snack, pudding, pudding cup,
    fruit cup, jell o, jello, jell o cup, applesauce, cheese puffs, candy, dried fruit, nut, pop tart, pork rinds, seaweed snack, string cheese, clif bar, kind bar
  chips: doritos, pringles, lays, ruffles, cheetos, fritos, tostitos, sun chips, takis
  cracker: ritz, triscuit, cheez it, saltine, wheat thins, goldfish crackers
  cookie: oreo, chips ahoy, biscuit, shortbread, biscotti, wafer, fig newton, macaron
  candy: >-
    chocolate, chocolate bar, candy bar, gummy, gummy bear, gummy worm, lollipop, jelly bean, licorice, toffee, caramel, marshmallow, mints, gum, skittles,
    snickers, snickers bar, twix, kit kat, m ms, reeses, starburst, twizzlers, haribo, hersheys, hersheys kisses, milky way, life savers, jolly rancher,
    sour patch kids, peanut butter cup, truffle
  sweets: candy, cookie, cake, cupcake, brownie, doughnut, donut, pie, ice cream, pudding, fudge
  dessert: cake, cupcake, brownie, pie, ice cream, pudding, cheesecake, tiramisu, tart, mousse, cookie
  pastry: croissant, danish, doughnut, donut, muffin, scone, eclair, cinnamon roll, tart
  baked goods: pastry, bread, bagel, baguette, bun, cake, cupcake, cookie, pie, brownie, tortilla, pita
  breakfast food: >-
    cereal, oatmeal, oats, granola, muesli, pancake, pancake mix, waffle, waffle mix, bagel, muffin, croissant, toast, pop tart, maple syrup, bacon, egg, jam,
    grits, cream of wheat, breakfast bar, english muffin
  cereal: cheerios, corn flakes, cornflakes, frosted flakes, froot loops, rice krispies, special k, lucky charms, raisin bran, granola, muesli, oatmeal, weetabix, cocoa puffs
  prepared food: sandwich, pizza, burger, hamburger, hot dog, taco, burrito, lasagna, salad, soup, stew, sushi, curry, casserole, fries, fried rice, dumpling, meatloaf, quiche
  packaged meal: instant *, macaroni and cheese, mac and cheese, ramen, cup noodles, canned soup, soup, hamburger helper, rice a roni, frozen dinner, chef boyardee, chili
  packaged food: boxed *, packaged *, packaged meal, canned goods, cereal, pasta, cracker, cake mix
  canned goods: canned *, tinned *, spam, baked beans, tomato paste, condensed milk, evaporated milk
  frozen food: frozen *, ice cream, popsicle, fish sticks
  dried fruit: raisin, prune, date, craisins, dried apricot, dried mango, dried pineapple, dried cranberry, dried fig, dried apple, dried cherry, dried banana, dried blueberry
  nut: almond, walnut, cashew, peanut, pecan, pistachio, hazelnut, macadamia, sunflower seed, pumpkin seed
  legume: bean, lentil, chickpea, split pea, black eyed pea, soybean, edamame, garbanzo
  grain: rice, barley, quinoa, oats, couscous, bulgur, millet, farro, buckwheat, cornmeal, polenta, wheat berry, rye
  pasta: >-
    spaghetti, macaroni, penne, fettuccine, linguine, rigatoni, fusilli, farfalle, rotini, orzo, angel hair, ravioli, tortellini, gnocchi, ziti, vermicelli,
    lasagna noodle, tagliatelle, orecchiette, bucatini, noodle
  noodle: ramen, udon, soba
  baking ingredient: >-
    flour, sugar, baking soda, baking powder, yeast, vanilla, extract, lemon extract, almond extract, cocoa, cocoa powder, chocolate chip, cornstarch, corn starch, sprinkles, shortening,
    molasses, corn syrup, food coloring, cake mix, brownie mix, cream of tartar, frosting, gelatin
  dry ingredient: flour, sugar, salt, grain, pasta, legume, baking soda, baking powder, cornstarch, cocoa powder, yeast, breadcrumbs
  seasoning: spice, herb, salt, bouillon, msg, rub
  spice: >-
    black pepper, white pepper, peppercorn, cinnamon, paprika, cumin, turmeric, coriander, nutmeg, cardamom, cloves, allspice, cayenne, cayenne pepper, saffron,
    chili powder, curry powder, garlic powder, onion powder, ground ginger, mustard seed, dill seed, fennel seed, caraway seed, pepper flakes, star anise, garam masala
  herb: basil, oregano, thyme, rosemary, sage, parsley, cilantro, dill, mint, bay leaf, chives, tarragon, marjoram
  aromatic: fennel, garlic, onion, ginger, shallot, leek, scallion, lemongrass, celery, herb
  sauce: >-
    ketchup, mustard, mayonnaise, mayo, salsa, dressing, vinaigrette, sriracha, tabasco, pesto, marinara, gravy, teriyaki, hoisin, worcestershire, aioli,
    ranch, chutney, relish, tahini, marinade
  condiment: sauce, pickle, horseradish, wasabi, spread, vinegar
  spread: jam, jelly, marmalade, peanut butter, almond butter, nutella, honey, hummus
  cooking oil: olive oil, vegetable oil, canola oil, sesame oil, coconut oil, sunflower oil, avocado oil, peanut oil, cooking spray
  dairy: milk, cheese, yogurt, yoghurt, butter, sour cream, whipped cream, heavy cream, cheddar, mozzarella, parmesan, brie, feta, kefir
  meat: beef, pork, chicken breast, chicken thigh, chicken wing, steak, ham, bacon, sausage, salami, lamb chop, pork chop, ground turkey, pepperoni
  seafood: salmon, tuna, shrimp, prawn, cod, tilapia, scallop, sardine, crab meat, clam, mussel
  fruit: apple, banana, orange, pear, peach, plum, grape, mango, pineapple, kiwi, melon, watermelon, strawberry, blueberry, raspberry, cherry, tangerine, clementine, lemon, lime, grapefruit, apricot
  vegetable: >-
    carrot, potato, tomato, onion, lettuce, cabbage, broccoli, cauliflower, spinach, kale, cucumber, zucchini, eggplant, bell pepper, celery, corn, pea,
    green bean, asparagus, bok choy, radish, beet, squash, brussels sprout, garlic, leek, yam
  produce: fruit, vegetable
  potato: russet, yukon gold, yam
  drink: soda, juice, water, tea, coffee, milk, alcohol, lemonade, kombucha, smoothie, energy drink, sports drink, hot chocolate, seltzer, la croix, perrier, cider
  soda: cola, coke, coca cola, pepsi, sprite, fanta, 7up, dr pepper, mountain dew, root beer, ginger ale, soft drink
  energy drink: red bull, redbull, monster energy
  sports drink: gatorade, powerade, lucozade
  tea: tea bag, tea leaf, matcha, chai, earl grey, chamomile, oolong, rooibos
  coffee: espresso, latte, cappuccino, coffee bean, cold brew, nescafe
  alcohol: beer, wine, vodka, whiskey, whisky, rum, gin, tequila, champagne, brandy, sake

# Kinds that have a quality by nature. Other food and drink lacks it.
traits:
  caffeinated: coffee, tea, cola, energy drink, mountain dew, dr pepper
  fizzy: soft drink, soda, beer, sparkling water, champagne, energy drink
  alcoholic: alcohol
  sweet: fruit, candy, chocolate, cookie, cake, juice, soft drink, soda, dessert, energy bar, granola bar, doughnut, energy drink, sports drink, honey
  salty: chips, pretzel, cracker, popcorn, nut, jerky
  spicy: jalapeno, chili, salsa, hot sauce, curry, wasabi
  sour: lemon, lime, orange, grapefruit, tangerine, pickle, vinegar, lemonade, yogurt, kiwi, pineapple
  bitter: coffee, dark chocolate, grapefruit, tea
  juicy: orange, peach, melon, watermelon, pear, plum, grape, mango, pineapple, tangerine
  flavoured: tea, coffee, juice, soda, soft drink, energy drink, sports drink, milk, alcohol
  filling: prepared food, bread, energy bar, protein bar, nut, banana, cake, kettle chips
  greasy: fries, potato chips, kettle chips, pizza, burger, bacon, doughnut
  healthy: fruit, vegetable, water, tea, nut, yogurt, salad, energy bar, granola bar, multigrain
  hydrating: water, tea, juice, sports drink, drink
  edible: snack, fruit, food
  fruity: fruit, juice, lime, lemon, orange
  sharp: knife, scissors

# What "something to ..." asks for, or a word that fits several kinds, the best first. Other purposes go by the nearest in meaning.
uses:
  table: dining table, side table
  dish: plate, bowl
  container: bowl, pot, box
  drink: water, juice, tea, milk, soft drink, drink
  eat: snack, fruit, sandwich, bread, food
  snack: snack, fruit, nut, candy
  read: book, magazine, newspaper, catalog
  write: pen, pencil, marker, writing implement
  clean: sponge, rag, paper towel, towel, napkin, tissue, cleanser, mop
  dry: towel, paper towel, rag
  cut: knife, scissors
  sweep: broom, brush
  play: ball, toy
  wear: sweater, jacket, coat, clothes
  warm: blanket, sweater, jacket, coat
  wake: coffee, energy drink, tea, cola
  sit: cushion, pillow, stool
  heal: painkiller, aspirin, medicine
  cut paper: scissors
  cut string or cloth: scissors, knife
  cut open a parcel: box cutter, scissors, knife
  cut food: knife
  slice bread or fruit: knife
  spread butter: butter knife, knife
  peel vegetables: peeler, knife
  grate cheese: grater
  stir a pot: spoon, ladle, whisk, spatula
  beat eggs: whisk, fork
  flip food in a pan: spatula
  eat soup or cereal with: spoon
  eat a meal with: fork, spoon
  serve soup: ladle, bowl
  serve food on: plate, tray
  hold soup or cereal: bowl
  pour hot coffee or tea into: mug, cup
  drink water from: glass, cup, mug
  drink wine from: wine glass, glass
  boil water: kettle, pot
  fry or cook food in: pan, pot
  cover a pot: lid
  open a bottle: bottle opener, corkscrew
  open a can: can opener
  keep leftovers in: food container, bowl, box
  carry things in: bag, basket, box, tray
  store things in: box, basket, bag
  put flowers in: vase, jar
  water plants: watering can, jug, pitcher
  season food: salt, pepper, seasoning
  sweeten a drink: sugar, honey
  wipe up a spill: sponge, paper towel, rag, towel, napkin, tissue, mop
  scrub dishes: sponge, scrub brush, dish soap
  disinfect a surface: disinfectant, cleanser, cleaner, wipe, bleach
  wash hands: soap
  dry hands or hair: towel, paper towel
  blow my nose: tissue, handkerchief
  brush teeth: toothbrush
  comb hair: comb, hairbrush
  shave: razor
  cover a wound: bandage, band aid
  ease a headache or pain: painkiller, medicine
  take a temperature: thermometer
  write on: notepad, notebook, paper
  draw or colour: crayon, pencil, marker, pen
  rub out pencil: eraser
  stick things together: tape, glue
  fasten papers: stapler, paper clip
  hold pieces of wood together: clamp
  measure length: tape measure, ruler
  weigh things: scale
  drive a nail: hammer, mallet
  turn a screw: screwdriver
  tighten a bolt or nut: wrench, spanner, pliers
  make a hole: drill
  cut wood: saw
  lock something up: padlock, lock
  unlock a door: key
  see in the dark: flashlight, torch, lantern, candle
  light a candle: lighter, match
  stay dry in the rain: umbrella, raincoat
  keep off the sun: sunscreen, sunglasses, hat
  rest my head on: pillow, cushion
  put on my feet: slipper, sock, shoe
  make a call: phone
  charge a phone: charger, power bank
  change the tv channel: remote control
  listen to music: headphones, speaker, radio
  take photos: camera, phone
  tell the time: watch, clock
  pay: wallet, credit card
  play with: ball, toy
  play a sport: ball, racket, frisbee
  throw and catch: ball, frisbee
  build with: lego, block
  solve a puzzle: rubiks cube, puzzle
  work out: exercise equipment
  get an energy boost: energy bar, energy drink, coffee

# Which bin takes what, where a home has it. The rest goes in the trash can.
waste:
  recycling bin: can, bottle, jar, newspaper, magazine, cardboard, recyclable
  compost bin: fruit, vegetable, bread, eggshell, tea bag

# How a name tells what a thing comes in, and last words that add nothing to its kind.
packed: {bottle: bottled, can: "canned, tinned", box: boxed, jar: jarred}
sets: set, kit, pack, packet, package, box, bottle, can, jar, carton, tin, tube, mix, bar
