# English. Each line is `meaning: words`; docs/reference/file-formats.md explains the sections. Inflections need not be listed.
version: 1
language: en

verbs:
  put: >-
    put, place, set, lay, position, deposit, stick, insert, load, pop, rest, stand, hang, sit, plop, slide, add,
    restock, pack, tuck, seat, situate, park, stock, reposition, lean, prop, balance, plonk, plop down, file
  move: move, transfer, relocate, shift, transport, haul, send, drag, lug, ferry, convey
  carry: carry
  take: >-
    take, dig out, pick, pick up, grab, grasp, hold, hold onto, hold on to, lift, raise, seize, snatch, grip, acquire,
    obtain, scoop, catch, grab hold of, take hold of, get hold of
  get: get, fetch, retrieve, procure
  gather: collect, gather, round up
  remove: remove, take out, take off, get out, pull out, extract, pull
  bring: bring, give, hand, pass, deliver, serve, offer, lend, hand over, show, bring back, give back
  want: >-
    want, need, would like, like to have, would love, could use, fancy, crave, wish, can i have, could i have, may i
    have, can i get, could i get, let me have, will have, feel like, could do with, could really use, feel like having,
    am in the mood for, would not mind, would really like, really want, really need, require, am craving, am looking for, am after
  prepare: prepare, make, fix
  put_down: put down, set down, lay down, drop, release, let go, let go of, drop off, place down
  discard: >-
    throw away, throw out, toss out, toss away, discard, dispose of, dispose, trash, bin, get rid of, scrap,
    ditch, junk, chuck out, chuck away, put out with the trash
  throw: throw, toss, chuck, dump
  recycle: recycle
  compost: compost
  store: store, put away, stow, stash, tidy, tidy up, tidy away, clean up, pack away, shelve, organize, organise
  return: return, replace, put back, place back, set back, move back, take back
  empty: empty, clear, unload, unpack, clear off, clear out, clean out
  fill: fill
  leave: leave, keep
  ensure: make sure, ensure, make certain, see to it, be sure, check, verify, confirm, double check
  go: >-
    go, walk, drive, head, come, navigate, approach, enter, visit, travel, proceed, run, roll, reach, step, go back,
    come back, go stand, go and stand, stand by, stand next to, stand near, stand beside, stand in front of, make your
    way, get to, get over to, get close to, get closer to, move closer to, wander, position yourself, move yourself, get
    yourself to, take yourself to
  find: find, track down, hunt down, hunt for, locate, look for, search for, seek, search
  examine: examine, look over, look in on, inspect, look at, look, view, observe, study, read, see, check out, take a look at, have a look at, shine
  open: open, pull open, pop open, swing open, slide open, crack open, push open, open up
  close: close, shut, close up, push shut, push closed, slide shut
  switch_on: >-
    turn on, switch on, power on, power up, put on, activate, start, light, light up, fire up, flip on, click on, flick
    on, boot up
  switch_off: >-
    turn off, switch off, power off, power down, shut off, shut down, turn out, put out, deactivate, kill, flip off, cut
    off, cut the power to, cut power to, flick off, extinguish, turn of, switch of
  toggle: toggle
  wash: wash, rinse, rinse off, wash off, rinse out, wash out, clean, scrub, wet, soak, dampen, wash up, clean off
  heat: heat, warm, microwave, cook, fry, reheat, nuke, toast, bake
  chill: chill, cool, cool off
  slice: slice, cut, cut up, slice up, chop, dice, halve, carve
  stack: stack, pile, build, assemble, construct, erect, form, create
  unstack: unstack, dismantle, disassemble, take apart
  sort: sort, match, arrange, group, distribute
  swap: swap, exchange, interchange
  push: push, shove, nudge
  use: use
  touch: touch, disturb, handle
  stop: >-
    stop, halt, cancel, abort, freeze, wait, never mind, nevermind, forget it, forget about it, pause, quit,
    stand still, stay, hold it right there, hold on, hang on, that is enough, not now, stop it, hold still, hold up a
    second
  skip: skip, hands off, keep your hands off, ignore, leave out, spare, exclude, forget, forget about
  refrigerate: refrigerate

prepositions:
  "on": >-
    on, on top of, atop, upon, on the top of, over, on top, on the top, on the bottom, on the bottom of, at the top of,
    ontop of, on the surface of, right on, right on top of
  onto: onto, on to, to the top of, on to the top of, onto the top of
  in: in, inside, inside of, within, in side, in the inside of, in the middle of, at the bottom of, in the bottom of
  into: into, in to, to the inside of, right into
  to: to, towards, toward, over to, up to, back to, as far as
  at: at
  from: from, out of, off, off of, out from, from inside, from within, from on top of, from off, from under, from behind, from by, from in, from on
  near: >-
    near, next to, beside, by, close to, alongside, near to, adjacent to, against, at the side of, closest to, nearest
    to, at the end of, nearby, across from, opposite, around, above, closer to, by the side of, across, right beside,
    right next to, right by, right near
  side: >-
    in front of, behind, left of, right of, to the left of, to the right of, on the left of, on the right of, to left of,
    to right of, between, in between, in back of
  under: under, underneath, beneath, below
  with: >-
    with, containing, that contains, which contains, that has, which has, that holds, holding, having, filled with,
    using, full of, that is holding, that has got, that is got, which has got
  along: along with, together with
  for: for
  except: >-
    except, except for, but not, apart from, other than, excluding, save for, aside from, with the exception of, instead of,
    rather than, minus, barring, besides, leaving out, but skip, not including, but for
  without: without, free of, with no
  flank: >-
    on the left side of, on the right side of, on the side of, on left side of, on right side of, to the left side of,
    to the right side of

grammar:
  the: the, this, that, these, those, my, our, your, his, her, their, its, said
  a: a, an, any, some, whichever, a single, some kind of, some sort of, either, a bit of, a little
  all: all, every, both, all of, both of, the whole, the entire, all the, the rest of, every single, every one of
  each: each, each of
  other: other, another, more, different, separate, own, remaining, else, second, replacement, the rest of
  some: some, any
  non: non
  none: "no, none of, neither"
  it: it, this, that, him, her, its, itself
  them: >-
    them, these, those, they, both, they all, the following, the following things, the following items, these things,
    these items
  me: me, us, myself, mine
  here: here, over here
  there: there, in there, on there, over there, the same place
  i: i, we, i can not see, i can not find
  you: you, yourself
  one: one, ones, replacement
  thing: thing, things, item, items, object, objects, stuff, rest
  something: something, anything
  everything: everything, whatever
  of: of
  and: and, plus, as well as, also, &, and also
  or: or, nor
  but: but
  too: too, as well, also, do the same with, do the same for, same with, same for, likewise, the same with, the same for
  then: >-
    then, after that, afterwards, afterward, next, finally, lastly, followed by, subsequently, after which, once done,
    when done, once that is done, when that is done, when you are done, once you are done, after this, finish by, end
    by, finish up by, secondly, thirdly, following that, last of all, when finished, once finished, when you are
    finished, once you are finished, once that is finished, after you are done, after it is done, after doing that,
    after doing so, having done that, when you have done that, once you have done that
  first: >-
    first, firstly, first of all, beforehand, before that, before this, to begin with, to start with, start by, begin
    by, start off by, before you do, before you do that, before you do so, before doing that, before doing so, but not
    before, before anything else, prior to that, only after, only after you have, only once you have, only when you have
  last: last, at the end
  before: before, prior to
  after: >-
    after, when done, once done, once you have, when you have, as soon as you have, once you are done with, once you,
    when you are done with, having, right after, after you have, after you have finished, once you have
    finished, when you have finished, after you finish, once you finish, when you finish
  while: while, whilst, as you
  if: if, in case, provided, provided that, as long as, assuming, only if, whether
  unless: unless
  otherwise: otherwise, if not, or else, else, failing that
  later: when, whenever, until, till, tomorrow, tonight, later, minute, minutes, hour, hours, o'clock, pm, every day, daily, morning, evening, noon, midnight, someday, as soon as
  not: not, do not, never, no need to, avoid, must not, should not, refrain from, no longer, need not
  mishap: >-
    explode, explodes, explosion, detonate, detonates, blows up, bursts, catch fire, catches fire, caught fire, catches on fire,
    ignites, burns down, goes up in flames, short circuit, short circuits, electrocutes, floods
  because: because, since, so i can, so that i can, so we can, so that we can, so i, so that i, as i, cause
  so_that: so that, such that, in such a way that, making sure
  purpose: to, to be, up to, in order to, so as to, i can, that i can
  that: that, which, who
  is: >-
    is, are, am, was, were, be, been, lies, lie, lying, sits, sitting, stands, standing, located, placed, resting,
    situated, stored, kept, left, found, has been, have been, lay, laying, hanging, ends up, has gone, have gone, looks,
    seems, smells, stays, remains, ended up, end up
  should: >-
    should be, should go, belongs, belong, goes, must be, must go, needs to be, need to be, needs to go, need to go, has
    to be, have to be, has to go, to be, ought to be, go, can go, are to go, is to go
  exists: there is, there are, is there, are there, you see, you find, you can find, you can see, do you see, can you see, do we have, we have, have we got, do i have
  where: where, on which, in which, whereabouts, which room, what room, in which room, in what room, have you seen
  what: what, which, what things, which things, what else, list
  who: who
  meaning: i mean, i meant, or rather, make that, i should say, scratch that
  than: than
  # Only other languages have words for these.
  object: []
  owner: []
  giving: []
  locality: []
  classifier: []
  asks: []
  earlier: []
  finding: can i find, did i leave, did i put, did you put, did you leave
  asking: tell me, let me know, do you know
  how_many: how many, how much, count
  what_colour: what color, what colour, which color, which colour, what is the color of, what is the colour of
  holding: are you holding, are you carrying, do you have in your hand, is in your hand, is in your gripper, you are holding, you are carrying, you have
  skills: what can you do, what are you able to do, what are your skills, what skills do you have, what do you know how to do, help
  greeting: >-
    hello, hi, hey, good morning, good evening, good afternoon, how are you, yo, hi there, hey there, hello there, good
    day
  thanks: >-
    thanks, thank you, thank you very much, thanks a lot, cheers, good job, well done, thx, many thanks, great, perfect,
    thanks so much, thank you so much, thanks very much, that is all, that will be all, thanks in advance, thank you kindly, much appreciated, i
    appreciate it, appreciate it, i would appreciate it, i would really appreciate it, that would be great, ta
  "yes": "yes, yeah, yep, sure, ok, okay, correct, go ahead, do it, that one, please do, alright, all right"
  "no": "no, nope, nah"
  any: >-
    any, either, whichever, either one, any one, any of them, does not matter, it does not matter, i do not care, i do
    not mind, you choose, you decide, either is fine, either will do, any is fine, any will do, any one will do,
    whichever you like, whichever you want, whichever is closest, whichever is closer, whatever, it is up to you, up to
    you, your choice, no preference
  hand: your hand, your gripper, hand, your hands, your arm, gripper, your grasp
  origin: where it was, where they were, where you found it, where you found them, where it came from, where you got it, where it was before
  home: where it belongs, where they belong, in its place, in their place, in their places, where it goes, where they go
  in_hand: in hand, in your hand
  alone: alone, where it is, where they are, as it is, as they are, untouched, in place, be, that way, like that
  part: >-
    top, back, front, middle, center, centre, edge, side, end, corner, bottom, surface, lid, tank, basin, seat, rim,
    base, foot, inside, arm, door, area, unit, part, left, right, flusher, cistern, compartment, interior, space,
    screen, leaf, leaves, receptacle, spot
  portion: >-
    bar, bars, roll, rolls, set, sets, pair, pairs, head, heads, loaf, loaves, bunch, bunches, stick, sticks, sheet, sheets,
    ring, rings, bit, lot, kind, type, copy, copies, portion, serving
  slice: slice, slices, section, piece, pieces, wedge, wedges, chunk, chunks, half
  tower: tower, stack, pile, column
  height: >-
    height, of height, with height, with a height of, of a height of, high, tall, levels, level, stories, storeys,
    storey, story, tier, tiers, layer, layers
  base: >-
    at the base, at the bottom, on the bottom, as the base, as its base, at its base, as the bottom, lowest, as a base,
    as the foundation, at the base of the tower, at the bottom of the tower, at the very bottom, starting with,
    beginning with, starting from
  summit: on top, at the top, on the top, as the top, at its top, on top of the tower, at the top of the tower, uppermost, topmost, at the very top
  middle: in the middle, in between
  matching: >-
    matching, corresponding, of the same color, of the same colour, of matching color, of matching colour, same colored,
    same coloured, same color, same colour, of its color, of its colour, of its own color, of its own colour, of their
    color, of their colour, of their own color, of their own colour, of appropriate color, of appropriate colour, of the
    appropriate color, of the appropriate colour, of the matching color, of the matching colour, by color, by colour, by
    their color, by their colour, by colors, by colours, according to color, according to colour, according to their
    color, according to their colour, with the same color, with the same colour, with the matching color, with the
    matching colour, that matches its color, that matches its colour, that match their color, that match their colour,
    that matches, of the corresponding color, of the corresponding colour, of corresponding color, of corresponding
    colour, color matched, colour matched, of the right color, of the right colour, with matching colors, with matching
    colours, whose color matches, whose colour matches, whose color matches it, whose colour matches it, that matches
    it, which matches it, that match them, that match, of the same color as itself, that has the same color, that has
    the same colour, that is the same color, that is the same colour, color coded, colour coded, based on color, based
    on colour, based on their color, based on their colour
  each_other: on top of each other, on each other, on one another, on top of one another, one on top of the other, one on another, one on top of another, into one
  in_turn: >-
    in turn, one at a time, one by one, one after another, one after the other, in this order, in that order, in order,
    from bottom to top, from the bottom up, bottom to top
  particle: up, down, away, out, off, on, back, over, apart, in, inside, aside, around
  likes: like, love, prefer, favorite, favourite, enjoy, rather have
  dislikes: hate, dislike, allergic to, can not stand, can not eat, can not drink, can not have
  filler: >-
    please, pls, plz, kindly, can you, could you, would you, will you, would you mind, do you mind, how would you, i
    want you to, i need you to, i would like you to, i would love you to, i would appreciate it if you could, it would
    be great if you could, it would be nice if you could, i wonder if you could, i was wondering if you could, if you
    can, if you could, if you do not mind, if you would, if possible, if you please, do you think you could, do you
    think you can, are you able to, you should, you can, you could, you need to, you must, you have to, be so kind as
    to, be so kind and, be a dear and, be a pal and, be a star and,
    i would be grateful if you would, i would appreciate it if you would, robot should, let us, go ahead and, try to, try and, remember to, do not forget
    to, be sure to, make sure to, make sure you, help me, help me to, help, why do not you, would you be able to, robot,
    buddy, now, right now, just, actually, quickly, slowly, carefully, gently, neatly, nicely, right away, for me, for
    us, again, instead, only, simply, well, oh, um, uh, sorry, excuse me, so, maybe, possibly, really, very, still,
    without dirtying it, without damaging it, without breaking it, without damaging them, without breaking them,
    currently, already, always, asap, immediately, directly, straight, somewhere, together, suitable, appropriate, securely, tell me, let me know, do you
    know, across the room, briefly, slightly, freshly, exactly, on second thought, on second thoughts, when you get a
    chance, when you have a moment, when you have time, when you can, fast, completely, properly, thoroughly, for a
    moment, for a second, for a bit, for a while, do me a favor and, do me a favour and, vertically, upright, in half,
    in two, to pieces, into pieces, into slices, i would appreciate it if you, i would be grateful if you could, i would
    be grateful if you, i would be glad if you could, it would be great if you, it would be nice if you, it would help
    if you, it would help if you could, it would be helpful if you could, is it possible for you to, is it possible to,
    would it be possible to, would it be possible for you to, any chance you could, any chance you can, is there any
    chance you could, is there any way you could, think you could, i was hoping you could, i am hoping you can, may i
    ask you to, can i ask you to, could i ask you to, can i get you to, could i get you to, could i trouble you to,
    sorry to bother you, sorry to trouble you, pardon me, your task is to, your job is to, the task is to, the goal is
    to, how about, how about you, what about, mind, can we, could we, we need to, we should, feel free to, time to, it
    is time to, if it is not too much trouble, if it is no trouble, if you have time, if you have a moment, if you have
    a minute, if you get a chance, when you have a sec, when you have a second, when you have a minute, when you get a
    moment, when you get a second, when you get a minute, when you are free, whenever you can, whenever you get a
    chance, at your convenience, as soon as you can, as soon as possible, real quick, at once, if you can manage, do me
    a favor, do me a favour, be a dear, would not you, will not you, could not you, can not you, my friend, assistant,
    mate, dear, ah, oops, hmm, anyway, by the way, at least, behind you, all the way, safely, firmly, accidentally,
    originally, for later, for later use, for storage, for safekeeping, side by side, better, any more, anymore, when
    possible, where possible, a bit, a little bit, kind of, quite, pretty, rather, super, so that it is, so it is, so
    that they are, so they are, until it is, until they are, pleas, help me out, if you would not mind, do me the favor
    of, do me the favour of, do you suppose you could, do you reckon you could
  same: same
  same_way: >-
    the same way, in the same way, the same manner, in the same manner, in the same fashion, in a similar way, similarly,
    accordingly, like i did, as i did, the way i did, just like i did, like the others, like the rest, following my example,
    following the same pattern, following the pattern, by the same logic, by the same rule, with their like
  nothing: nothing
  does: does
  like: like, similar to
  means: tool, implement, utensil, device, gadget, instrument, product, container, vessel, equipment
  for_a_purpose: >-
    useful for, good for, suitable for, handy for, meant for, made for, designed for, designed to, used for, used to, needed to,
    needed for, can be used, can be used for, can be used to, assist in, assist with, aid in, aid me in, help with, help in,
    facilitate, purposes, capable of, that can, that will, that helps, which can, you can use, i can use, i could use, one can use
  varied: different, kinds, types, sorts
  as: as
  contents: contents
  pair: pair, pairs
  whose: whose
  stays: stays, should stay, can stay, must stay, is to stay, remains, should remain, can remain
  left_by: i left, i put, i have left, i have put, you left, i placed, we left, someone left
  if_so: if so, in that case, if yes
  past: did you
  all_but_one: all but one of, all except one of, all except for one of

numbers:
  "0": zero
  "1": one
  "2": two, both, both of, a couple of, a couple, couple of
  "3": three, a few, several
  "4": four
  "5": five
  "6": six, half a dozen
  "7": seven
  "8": eight
  "9": nine
  "10": ten
  "11": eleven
  "12": twelve, a dozen
  "15": fifteen
  "20": twenty
  "100": hundred, a hundred

ordinals:
  "1": first, former
  "2": second, latter
  "3": third
  "4": fourth

qualities:
  red: red, crimson, scarlet
  green: green
  blue: blue, navy
  yellow: yellow
  orange: orange
  purple: purple, violet
  pink: pink
  brown: brown
  black: black
  white: white
  gray: gray, grey
  silver: silver
  gold: gold, golden
  cyan: cyan, turquoise, teal
  beige: beige, tan
  clean: clean, cleaned, washed, rinsed, rinsed off, rinsed out, washed off, wet, damp, soaked, cleaned off, wetted, dampened
  dirty: dirty, soiled, unwashed, stained, filthy, used
  hot: hot, warm, heated, warmed, cooked, microwaved, heated up, warmed up, toasted, baked, reheated
  cold: cold, cool, chilled, cooled, refrigerated, cooled off, cooled down, ice cold, frozen
  sliced: sliced, cut, chopped, cut up, diced, sliced up
  whole: whole, uncut, unsliced
  open: open, opened, ajar
  closed: closed, shut, unopened
  toggled_on: lit, turned on, switched on, running, powered on, illuminated, in the on position
  toggled_off: turned off, switched off, unlit, powered off, in the off position
  empty: empty
  thin: thin, thinner, thinnest, skinniest, slimmest, flattest, narrowest
  thick: thick, thicker, thickest, fattest
  tall: taller, tallest, highest
  long: longer, longest
  short: shorter, shortest
  wide: wider, widest
  big: big, bulkiest, large, larger, bigger, biggest, largest, huge
  small: small, little, smaller, smallest, tiny, tiniest, littlest
  close: close, near, nearest, closest, nearer, closer, nearby
  far: far, farthest, furthest, farther, distant
  wooden: wooden, wood
  metal: metal, steel, metallic
  plastic: plastic
  caffeinated: caffeinated, caffeine, energizing, energising
  decaffeinated: decaf, decaffeinated, caffeine free, uncaffeinated
  fizzy: fizzy, carbonated, sparkling, bubbly, bubbles, fizz, carbonation
  alcoholic: alcoholic
  sweet: sweet, sugary
  salty: salty, savory, savoury, crunchy, crispy
  spicy: spicy, spiced, a little heat, some heat, a bit of heat, a kick, a bit of a kick, a little kick, a little spice
  sour: sour, tangy, tart, citrusy, zesty, acidic
  bitter: bitter
  juicy: juicy
  flavoured: flavoured, flavored, flavour, flavor, flavorful, flavourful
  filling: filling, hearty, substantial, too heavy
  greasy: greasy, oily, fatty
  healthy: healthy, nutritious, wholesome
  hydrating: hydrating, refreshing, drinkable
  edible: edible, tasty, yummy
  fruity: fruity
  sharp: sharp
  spoiled: spoiled, spoilt, rotten, mouldy, moldy, stale, expired

# What a scene may say of a person, and the words for it.
postures:
  sitting: sitting, sitting down, seated, sat, sits, sit
  standing: standing, standing up, stands, on their feet
  lying: lying down, lying, laying, laying down, lies, reclining
  waving: waving, waving their hand, waving a hand, waving at you, waves
  pointing_left: pointing to the left, pointing left, pointing to their left, pointing towards the left, left pointing
  pointing_right: pointing to the right, pointing right, pointing to their right, pointing towards the right, right pointing
  raising_left_arm: >-
    raising their left arm, raising his left arm, raising her left arm, raising the left arm, raising left arm, raising
    their left hand, raising his left hand, raising her left hand, raising the left hand, lifting their left arm, holding
    up their left arm, with their left arm raised, with their left hand raised, with their left arm up, with their left
    hand up, with a raised left arm, with the left arm raised, with left arm raised, whose left arm is raised
  raising_right_arm: >-
    raising their right arm, raising his right arm, raising her right arm, raising the right arm, raising right arm,
    raising their right hand, raising his right hand, raising her right hand, raising the right hand, lifting their right
    arm, holding up their right arm, with their right arm raised, with their right hand raised, with their right arm up,
    with their right hand up, with a raised right arm, with the right arm raised, with right arm raised, whose right arm
    is raised

# How people are spoken of. The first five lines are the words for them, by their number or the article that they imply.
somebody:
  person: >-
    person, human, individual, guy, guest, visitor, customer, man, woman, lady, gentleman, gent, fellow, chap, bloke, dude,
    girl, boy, lad, lass, worker, employee, colleague, coworker, nurse, doctor, patient, resident, student, teacher, waiter, waitress,
    chef, cook, diner, driver, client, stranger, operator, technician, receptionist
  people: >-
    people, persons, humans, individuals, guys, guests, visitors, customers, folks, men, women, ladies, gentlemen, girls,
    boys, workers, employees, colleagues, coworkers, nurses, doctors, patients, residents, students, diners, clients, staff
  a: someone, somebody, anyone, anybody, whoever
  all: everyone, everybody
  none: nobody, noone
  who_is: who is, who are, that is, that are, who, is, are, and, that, currently
  at: in, at, by, near, next to, on, inside
  wearing: wearing, wears, wear, dressed in, in, with, has on, having on
  clothes: >-
    t shirt, shirt, blouse, sweater, jumper, coat, jacket, hoodie, dress, skirt, suit, top, vest, hat, cap, scarf,
    trousers, pants, jeans, shorts, glasses, apron, uniform, helmet, shoe, mask, tie, cardigan, pullover, sweatshirt, fleece, polo,
    gown, robe, overalls, waistcoat, blazer, parka, raincoat, beanie, boot, glove, lab coat, hard hat, tee

# A thing with one of these is not the other.
opposites: {clean: dirty, hot: cold, sliced: whole, open: closed, toggled_on: toggled_off, big: small, close: far, caffeinated: decaffeinated}
colours: red, green, blue, yellow, orange, purple, pink, brown, black, white, gray, silver, gold, cyan, beige

# The verbs of "something to ...", by their use.
purposes:
  drink: drink, sip, hydrate, quench
  eat: eat
  snack: snack, munch, nibble
  read: read
  write: write, draw, sign
  clean: clean, wipe, mop, soak, scrub, clean up
  dry: dry
  cut: cut, slice, chop
  sweep: sweep
  play: play
  wear: wear
  warm: warm
  wake: wake
  sit: sit

# Words that voice a need, by the use that meets it.
needs:
  drink: thirsty, parched, dehydrated, my throat is dry, my mouth is dry
  eat: hungry, starving, famished, my stomach is growling, my stomach is rumbling
  snack: peckish
  clean: spill, spilt, mess
  warm: cold, chilly, freezing
  wake: sleepy, drowsy
  heal: headache
  light: dark

# Other words for what the taxonomy knows.
nouns:
  orange: orange
  remote control: controller, tv controller, remote controller, control
  key chain: key ring, keyring, keychain, lanyard, car keys
  dining table: kitchen table, dinner table
  tv stand: television stand, entertainment center, media console, tv cabinet, tv table
  bathtub: bath tub
  lamp: lamp light, lamplight
  corridor: hallway, hall
  living room: lounge, sitting room, family room, livingroom
  bathroom: restroom, washroom
  coffee machine: espresso machine
  cloth: washcloth, washrag
  credit card: bank card, debit card
  orange juice: oj
  teapot: tea pot
  kettle: tea kettle, teakettle
  nightstand: night table, bed table
  countertop: counter top, vanity, bench top, benchtop
  table: table top, tabletop
  stove: cooker, gas cooker, hob, cooktop, range
  book: textbook, paperback, hardback
  laptop: notebook computer
  spray bottle: cleaning spray
  toilet: commode
  trash can: waste basket, wastebasket, waste bin, wastepaper basket, waste paper basket
  redbull: red bull
  middle: second from the top, second from the bottom

# Where a word finds nothing of its own kind, these will do.
alike:
  mug: cup
  cup: mug, glass
  glass: cup
  curtain: blinds, shutter
  shutter: blinds, curtain
  blinds: curtain, shutter
  shade: blinds, curtain
  heating: thermostat, radiator, boiler
  heater: radiator, thermostat
  remote control: controller
  key chain: key
  pillow: cushion
  cushion: pillow
  coat: jacket
  jacket: coat
  picture: painting, photo, poster
  photo: picture
  painting: picture
  rug: carpet, mat
  bookcase: shelf
  shelf: bookcase
  recycling bin: trash can
  compost bin: trash can
  table: desk
  nightstand: side table
  side table: nightstand
  corner table: side table
  tall lamp: floor lamp
  standing light: floor lamp
  cardboard roll: toilet paper
  paper roll: toilet paper
  pan: pot
  pot: pan
  office: study, studio
  study: office, studio
  magazine: catalog
  newspaper: paper
  light: switch
  holder: hanger
  rack: cart, shelf, holder
  vase: glass bottle
  pencil: pen
  pen: pencil
  soap: soap bottle
  spoon: ladle
  teapot: kettle
  paper: newspaper
  washcloth: cloth
  bench: ottoman
  stool: ottoman
  dispenser: hanger
  rag: hand towel, towel
  tank: toilet
  wineglass: cup, glass
  love seat: sofa, armchair
  platter: plate
  coffee pot: coffee machine, kettle
  snack: fruit, nut
  cooler: fridge

# Where things of a kind are usually kept, the likeliest first. The first kind that fits counts.
kept_in:
  dairy_product.n.01: fridge, countertop, dining table, cabinet
  meat.n.01: fridge, freezer, countertop, dining table
  egg.n.02: fridge, countertop, dining table, cabinet
  beverage.n.01: fridge, countertop, dining table, cabinet, pantry
  edible_fruit.n.01: countertop, fridge, dining table, table
  vegetable.n.01: countertop, fridge, dining table, table
  food.n.01: countertop, cabinet, dining table, table, fridge, pantry
  food.n.02: countertop, cabinet, dining table, table, fridge, pantry
  cutlery.n.02: drawer, dining table, countertop, dishwasher, sink, cabinet
  tableware.n.01: cabinet, dining table, countertop, sink, dishwasher, table, desk
  kitchen_utensil.n.01: cabinet, dining table, countertop, sink, dishwasher, table, desk
  mug: cabinet, dining table, countertop, sink, dishwasher, table, desk
  cup: cabinet, dining table, countertop, sink, dishwasher, table, desk
  bowl: cabinet, dining table, countertop, sink, dishwasher, table, desk
  clothing.n.01: wardrobe, dresser, bed, sofa, hamper
  towel.n.01: wardrobe, dresser, bed, sofa, hamper
  pillow: wardrobe, dresser, bed, sofa, hamper
  blanket: wardrobe, dresser, bed, sofa, hamper
  book: bookcase, desk, coffee table, shelf, sofa, bed
  magazine: bookcase, desk, coffee table, shelf, sofa, bed
  newspaper: bookcase, desk, coffee table, shelf, sofa, bed
  toiletry.n.01: sink, cabinet, shelf
  cleansing_agent.n.01: sink, cabinet, shelf
  sponge: sink, cabinet, shelf
  remote control: sofa, coffee table, table
  anything: table, desk, countertop, shelf, sofa, bed, drawer, cabinet

# Where things are put away when no place is named, the best first.
homes:
  dairy: fridge
  meat: fridge
  fish: fridge
  egg: fridge
  juice: fridge
  soft drink: fridge
  beer: fridge
  vegetable: fridge
  fruit: fridge
  cutlery: drawer, cabinet
  dish: cabinet
  cookware: cabinet
  book: bookcase, shelf
  clothes: wardrobe, dresser
  toy: toy box
  tool: toolbox
  food: pantry, cabinet

# What "under" a thing means, where it is not the floor.
beneath: {sink: cabinet, tap: sink, coffee machine: coffee machine}

# "The fruit" is all of it, and "the keys" may be one thing.
collectives: fruit, food, cutlery, silverware, crockery, laundry, clothing, produce, dairy, stationery, tableware, stuff, rest, groceries,
  outerwear, footwear, underwear, sportswear, sleepwear, bedding, linen, jewelry, cookware, bakeware, dinnerware, drinkware, equipment
single_plurals: keys, chips, crisps, glasses, scissors, tissues, pants, trousers, jeans, headphones, pliers, tongs, boots
# How things are called in replies, where their category has a stiffer name.
plain_names: fridge, trash can, tv, phone, dresser, knife, teddy bear, radio, remote control, cd, toilet paper, washing machine
rooms: kitchen, bedroom, bathroom, living room, dining room, office, study, corridor, garage, garden, pantry, lab, basement, attic, nursery, playroom, entryway, lobby, studio, balcony, laundry room, utility room
# Fixed things that may be in or on other furniture, although no scene says so.
fittings: drawer, shelf, cabinet, lamp, sink, stove, microwave, toaster, coffee machine, electronics, tap, holder, hanger, safe
# What stands on or is set into a countertop, so that a thing beside it is on the countertop too.
on_countertops: sink, stove, microwave, toaster, coffee machine
# What a thing comes in. "The chip bag" is the chips where the scene knows no bag.
packages: bag, bottle, box, can, carton, jar, jug, pack, package, packet, tin, tube, pump, dispenser, loaf, tuber, roll
# Things that are put "in", where the words leave it open.
containers: container, sink, bathtub, fridge, cabinet, drawer, wardrobe, appliance, oven, box, bowl, pan, pot, safe, pantry, hamper
# What carries small things, and the small things that go with it when they are named in one breath.
dishes: bowl, plate, cup, mug, pan, pot, tray, box, basket
oddments: cutlery, knife, spatula, ladle, sponge, pen, pencil, key, key chain, watch, credit card
# Where things go that are done with.
clearing_places: trash can
surfaces: table, countertop, desk, shelf, dresser, nightstand, tv stand, sofa, bed
# Words that pick one of several by a point of view or a judgement that the robot does not share.
viewpoints: >-
  left, right, leftmost, rightmost, front, back, middle, upper, lower, top, bottom, first, last, third, wrong, usual,
  mismatched, mismatching, differently, spoiled
people: mother, father, mum, mom, dad, wife, husband, son, daughter, brother, sister, friend, grandma, grandpa, child, kid
anywhere: room, home, house, apartment, flat, world, default, unknown
# Words that do not cover every compound that ends in them.
narrow: can, paper, chair, bed, glass, dog, pot, table, plant, plate, book, pad, ball, cake, bar, butter, board, bag

# Applied before anything else.
spellings:
  can not: can't, cannot, cant
  will not: won't
  do not: don't, dont
  does not: doesn't, doesnt
  is not: isn't, isnt
  are not: aren't, arent
  did not: didn't
  should not: shouldn't
  must not: mustn't
  i am: i'm, im
  i would: i'd
  i have: i've
  i will: i'll
  we are: we're
  you are: you're
  you have: you've
  they are: they're
  it is: it's
  that is: that's, thats
  there is: there's, theres
  what is: what's, whats
  where is: where's, wheres
  let us: let's, lets
  you: u
  them: em
  and: n
  t shirt: tshirt
  give me: gimme
  want to: wanna
  go to: goto
  he is: he's, hes
  she is: she's, shes
  could not: couldn't
  have not: haven't
  was not: wasn't
  need not: needn't
  you would: you'd
  it would: it'd
  we have: we've

  would not: wouldn't