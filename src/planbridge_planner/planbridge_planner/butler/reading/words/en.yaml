# Each meaning with the phrases that have it, separated by commas. In a phrase:
#   (a|b) is either, [a] may be left out, a* is any word that starts so, ... is up to four words,
#   @meaning is any phrase of that meaning, and ^ and $ are the start and the end of the text.

# Values in the documents. These are compared whole, without case, spaces or marks.
nameless: unknown, stranger, none, null, na, anonymous, someone, somebody, unidentified, unrecognized, unrecognised,
  visitor, guest, person, unknownperson, noname, user
gender.male: m, male, man, boy
gender.female: f, female, woman, girl, w
state.on: on, open, opened, true, 1, yes, running, playing, active
state.off: off, closed, close, shut, false, 0, no, standby, drawn
language.en: en, english, enus, engb, eng
language.zh: zh, chinese, cn, zhcn, zhhans, mandarin
role.stranger: stranger*, unknown, intruder, courier, delivery*
role.guest: guest*, visitor*, friend*, neighbo*, colleague*
role.family: family*, owner, host, hostess, resident*, household, member, master, @relative
relative: mother, father, mum, mom, mummy, mommy, dad, daddy, son, daughter, wife, husband, brother, sister, child, kid,
  baby, grand(ma|pa|mother|father|son|daughter|child|parent), granny, parent, spouse, partner, aunt, uncle

# Grammar
negation: not, no(?! (no|i|my|it|please|help$|one|problem|wait)), never, without, hardly, neither, nor, hate*, dislike*, detest*, except,
  almost, nearly, pretend*, stopped, finished, done, quit, avoid*, instead of, rather than, used to, allergic to
clause_break: and, but, then, because, since, so(?= (i|please|can|could|turn|set|close|open)), while, after, although,
  though, however, also, plus
i: i, my, me, mine, myself, we, our, us
somebody_else: he, she, his, her, him, they, their, (my|our|the) (@relative|friend|boss|colleague|dog|cat|neighbo*),
  @relative
question: ^[so] (what|who|where|when|why|how|which|whose|is|are|does|did|has|was|were), ^do (you|i|we|they), tell me,
  do you know, (show|give|read) me, i (want|would like|need) to know
supposing: if, whether, suppose, imagine, in case, dream*
past: yesterday, last (night|week|month|year|time), ago, used to, earlier, when i was
later: tomorrow, later, next (week|month|time), [this] weekend, someday, some day, sometime
courtesy: please, kindly, (can|could|would|will) you, hey, ok, okay, thanks, thank you, for me, oh, (hi|hello)
  , i (want|need|would like) you to
yes: ^(yes|yeah|yep|yup|sure|i do)
no: ^(no|nope|nah|not really|not yet)
greeting: ^(hi|hello|hey|good (morning|afternoon|evening))
goodbye: bye, goodbye, see you, see ya, i am (off|leaving|going out|heading out|heading off)

# Activities
room: kitchen, bedroom, bathroom, toilet, restroom, living room, dining room, lounge, study, hall, hallway, balcony, room,
  bed, sofa, couch, table, desk, chair, shower, bath, upstairs, downstairs, fridge
outside: work, [the] office, school, class, college, university, [the] gym, [the] (shop|store|market|supermarket|park|airport|
  station|cinema|hospital|doctor|bank)*, shopping, town, [a] (trip|walk|run|jog|party|date|holiday|vacation), outside, outdoors
home: home, [the] (house|apartment|flat|building|front door)
ground: >-
  [the] [(kitchen|bathroom|bedroom|living room|wet|hall|hallway)] (floor|ground|carpet|tiles|rug)
activity.indoors: (leav*|left|exit*|enter*|out of|into|in|to|from) [(the|his|her|their|my)] @room,
  (leav*|left) (a|an|his|her|their|some|the) (?!house|home|apartment|flat|building|front)\w+, left (hand|arm|leg|foot|side|knee),
  (the|his|her|turn*|dry|tea|autumn) (left|leaves), (work|pass|stretch|lay|tak|hang)* out, (lean|look|star)* ... (out|outside),
  tak* ... (trash|rubbish|garbage|bins) out
activity.arriving: (walk|com|came|get|got|step|go|went|run|ran|rush|head)* [back] (in|into|inside|home), (is|am) home, from outside,
  (com|came|get|got|is|am|just)* back, ^back, ^home$, just home, enter*, arriv*, return*, back (home|from), home from,
  (unlock|open)* [the] [front] door, (tak*|took|kick*) off [(his|her|their|the)] (shoes|coat|jacket),
  (through|in) the [front] door$, reach* @home, (knock|ring|rang)*, show* up, visiting
activity.homecoming: home, house, apartment, flat, door, arriv*, outside, from @outside, ^[just] (walk|com|came)* in$
activity.leaving: leav(e|es|ing), left, depart*, exit*, (go|goes|going|gone|went|head*|walk*|step*|rush*|set*|run*|ran|pop*|get*) (out|outside|away),
  (head*|set*|driv*|drove) off, (go|goes|going|gone|went|head*|off|driv*|drove|walk*|way) [(to|for|on)] @outside,
  out [of] the [front] door, out of @home, (say|said|wav)* (goodbye|bye)$, on (his|her|their|the) way out, ^(away|out|gone|absent)$,
  not [at] home
activity.fallen: fall, falls, falling, fell, fallen, collaps*, faint(s|ed|ing), pass* out, black* out, unconscious, unresponsive,
  trip(s|ped|ping), slip(s|ped|ping), tumbl*, toppl*, keel* over, lost (his|her|their|my) (balance|footing),
  (lie|lies|lying|laying|lay|sprawl*|slump*|motionless|down|flat|crumpl*|found) ... (on|to|onto) @ground, ^on @ground,
  (drop|crash|sank|sink)* (to|onto) @ground, hit* @ground, (cannot|unable to|struggl* to) (get|stand) [back] up,
  (bottom|foot) of the stairs, face down(?! on the (bed|sofa|couch)), seizure, convuls*, not breathing
activity.no_fall: (fall*|fell) [(fast|back|sound)] (asleep|in love|silent|quiet|behind|ill|sick|apart|for),
  (fall*|fell) (into|to) [a] [deep] (sleep|doze|nap), (fall*|fell|collaps*|pass* out) (on|onto|into|in) [(the|his|her)] (sofa|couch|bed),
  (leaves|rain|snow|night|temperature|prices|book|cup|glass|phone|remote|spoon|toy|vase|plate|keys) [(is|are|has)] (fall*|fell|slip*),
  slip* (into|out|away|off (his|her) shoes|on (his|her|a) (shoes|coat|jacket|slippers)), (this|last|next|for|in the) fall,
  (got|gets|getting|stood|stands|standing|back) [back] up (after|from) ... (fall*|floor|ground), business trips,
  (a|the|some|up) fallen, who [has] (fell|fallen),
  (watch|read|talk)* ... (about|called) ... fall*
activity.floor_pastime: yoga, pilates, stretch*, exercis*, (push|sit|press) ups, pushups, situps, plank*, play*, meditat*, read*,
  watch*, relax*, repair*, fix*, draw*, workout, working out
activity.lying_down: (lie|lies|lying|laying|lay|sprawl*|down|flat) ... on @ground, ^on @ground
activity.asleep: asleep, sleep, sleeps, sleeping, slept, doz(e|es|ed|ing), nap, naps, napping, snor(e|es|ing), snooz*,
  (nod|drift|drop)* off, slumber*, (pass|zonk|conk)* out (on|in) [the] (sofa|couch|bed)
activity.waking: wak(e|es|ing), woke*, awake*, (cannot|unable to|trying to|wants to|ready to|about to) (sleep|fall asleep),
  (put|rock|sing)* ... to sleep
activity.watching: watch* ... (@device.television|@film|show|series|news|match|game|football|netflix|video*|cartoon*),
  (in front of|at|by|before) [the] @device.television
activity.standing: stand, stands, standing, stood, on (his|her|their) feet, upright, ironing, (washing|doing) [the] dishes
activity.sitting: sit, sits, sitting, sat, seated, (on|in) [(the|a|an)] (sofa|couch|chair|armchair), at [(the|his|her)] (desk|computer)
activity.lying: lie, lies, lying, laying, resting, rests, relax*, in bed, reclin*
activity.walking: walk(s|ing) (around|about|to), ^walk(s|ing)$, pacing, wander*
activity.exercising: exercis*, work* out, workout, training, yoga, pilates, (push|sit|pull|press) ups, pushups, situps, squat*,
  plank*, treadmill, jogging, running(?! (out|in|home|late)), lifting [weights], dumbbell*, cycling, skipping, jumping, aerobics,
  dancing, burpees, rowing, fitness
activity.cooking: cook*, bak(e|es|ing), (mak|prepar)* (dinner|lunch|breakfast|tea|coffee|food|a meal), chopping
activity.eating: eat*, drink*, having (dinner|lunch|breakfast|tea|coffee), dining
activity.reading: read, reads, reading
activity.working: working(?! out), typing, studying, writing, homework, cleaning, tidying, vacuuming
long_time: (a|very) long (time|while), for (ages|hours|long), too long, ^long, prolonged, all (day|morning|afternoon|evening)

# A fall
help: ^help(?=$|\W\W| (help|please|i |me\W\W|me (please|i ))), help (me|us)$, help me [get] up, (?<!no )help [please]$, (need|get|call|send) [(for|some)] help(?! (with|to (?!get up)|\w+ing)),
  ambulance, (^|an )emergency$, (^|please |yes |you )call ... (911|999|112|120|doctor|someone|somebody), sos, cannot (get up|stand up|move|breathe), heart attack, having a stroke
fall_verb: fell, fallen, slipped, tripped, collapsed, fainted, (had|took) a (fall|tumble), passed out
fall_told: (i|he|she|someone|somebody|@relative) [(have|has|had)] [just] @fall_verb
hurt_badly: hurt*, pain*, bleed*, blood, broke*, dizzy, ouch, ow, ache*, cannot (feel|stand|walk), bad, hit my head
mild: a (bit|little|touch), slight*, only, just
upright: (got|gets|getting|stood|back) [back] up, on (his|her|their) feet
all_right: fine, ok, okay, alright, all right, all good, (am|feel) (good|well), no (problem|worries|harm|need), unhurt, unharmed,
  do not worry, false alarm, nothing (happened|serious|is wrong|broken), just (resting|lying|stretching|tripped|slipped),
  can (get up|manage|stand), did not fall, do not need ... help, no help, not (hurt|injured)

# Devices
device.air_conditioner: air condition*, aircon*, air con, airconditio*, ac, a/c, a\.c, hvac, thermostat, climate, heating, heater, cooling
device.television: television*, tv*, telly, t\.v
device.lamp: lamp*, light, lights, lighting, light\d+, bulb*
device.window: window*
device.curtain: curtain*, blind, blinds, drapes, shades, shutters
device: >-
  @device.air_conditioner, @device.television, @device.lamp, @device.window, @device.curtain
everything: everything, all [the] (devices|appliances)
it: it, them, that
switch.on: (turn|switch|put|flip|flick|power|get|want|like|need|have) ... on(?! (the|my|a) (table|desk|sofa|wall|left|right)),
  (turn|switch|put|power) on, open, start, (fire|crank|light) up, activate, enable, raise, pull ... (up|back), draw back,
  (@device|@everything) [back] on [please]$, ^on$
switch.off: (turn|switch|shut|flip|flick|power|put|get|want|like|need|have) ... (off|out), (shut|power) ... down, close, shut,
  stop, kill, cut, deactivate, disable, draw(?! back), pull ... down, lower the @device.curtain, dim,
  (want|like|need|have) ... closed, (@device|@everything) [back] (off|out|closed) [please]$, ^off$
report: (is|are|was|were|been) [(still|already|now|not)] (on|off|open|closed|shut|broken), i will, i am going to, myself,
  ^(did|have) you, ^(is|are|was|were|why|who|when|what|how(?! about)), i (always|usually|often|just|already|can), ^(he|she|they), (leave|left|keep) ... (on|off|open|closed|shut)
set: set, make, put, change, adjust, turn, switch, lower, raise, bring, cool, heat, warm, give me, want, need, drop, increase,
  decrease, ^[the] (@device.air_conditioner|temperature|temp)
mode.cold: cold, cool, cooling
mode.hot: hot, heat, heating, heater, warm
feel.cold: (am|is|feel*|getting|so|too|bit|very) ... (cold|chilly|freezing), ^(freezing|brr*), warmer, warm ... up,
  (turn|put) ... (heat|heating|temperature) up, (raise|increase|turn up) the (heat|heating|temperature)
feel.hot: (am|is|feel*|getting|so|too|bit|very) ... (hot|boiling|sweating|roasting|sweltering|melting), too warm, cooler, colder,
  cool ... down, (turn|put) ... (heat|heating|temperature) down, (lower|decrease|reduce|turn down) the (heat|heating|temperature)
feel.dark: dark*, dim, gloomy, ^low$, ^night$, ^poor$, cannot see (anything|a thing)
feel.bright: too bright, glare, dazzling
feel.stuffy: stuffy, fresh air, air the room, ventilate
not_the_room: outside, outdoors, weather, tea, coffee, soup, water, food, milk, oven, dinner, beer, chocolate, fridge, bath,
  shower, fever, body, (a|my|this) cold, wash, laundry, hair, wine, angle

# Temperatures
degrees: degree*, deg, ° ?c, °(?! ?f), c, celsius, centigrade
fahrenheit: (degree* |° ?)?(f|fahrenheit)
temperature: temperature*, temp, @device.air_conditioner
before_degrees: (at|to|around|about|roughly|between|be|is|it|of|not|and|or|but|@liking|@temperature|@disliking)$
season.hot: summer*
season.cold: winter*
liking: like*, love*, prefer*, enjoy*, favo(u)?rite, fond of, fan of, am into, is into, keen on, adore*, rather, hobby, hobbies,
  comfortable, comfy, ideal*, perfect, best, just right, suits me, works for me, happiest, usually, remember, @from_now_on
from_now_on: always, from now on, next time, in [the] future, (when|whenever) i (come|get|am|arrive), by default
taste: (i|we) [do] [not] [(really|also|just|absolutely|quite)] (like|love|enjoy|prefer|adore|hate|dislike)(?! (you|it|that|this|to watch)$),
  ^[(really|also)] (like|love|enjoy|hate), (likes|loves|enjoys|prefers|hates), favo(u)?rite, fan of, am [really] into, hobby, hobbies, allergic to, cannot stand
thinking: think, know, heard, believe
viewing: watch*, channel, programme, show
wanting_now: would (like|love), feel like, looks like
disliking: hate*, dislike*, detest*, (do|does) not (like|enjoy), cannot stand, allergic to, not a fan
excessive: too, at most, outside, currently, it is (now|already)

# Health
part.leg: leg, legs, thigh, calf, shin
part.knee: knee, knees
part.ankle: ankle, ankles
part.foot: foot, feet, toe, toes, heel
part.hip: hip, hips
part.back: (my|his|her|lower|bad|sore|the) back, back(?= (pain|ache|hurt|is|injur|problem)), backache, spine
part.neck: neck
part.shoulder: shoulder, shoulders
part.arm: arm, arms, elbow
part.wrist: wrist, wrists
part.hand: hand, hands, finger, fingers, thumb
part.head: head
part.tooth: tooth, teeth, toothache
part.throat: throat
part.stomach: stomach*, tummy, belly*
part.chest: chest
part.eye: eye, eyes
part.ear: ear, ears, earache
ailment.headache: headache*, migraine*
ailment.fever: fever*, (have|has|got|running) a [high] temperature
ailment.cold: (a|my|his|her|this|bad|caught) cold(?! (drink|beer|day|shower|room|water)), runny nose, sneez*
ailment.flu: flu, influenza, covid
ailment.cough: cough*
ailment.dizziness: dizz*
ailment.nausea: nause*, vomit*, throwing up, threw up
ailment.insomnia: insomnia, (sleeping|slept) badly, trouble sleeping
pain: hurt*, ache*, aching, \w+ache, pain*, sore*, injur*, sprain*, twist*, broke*, fractur*, swollen, stiff, bruis*, cramp*, killing me,
  bother*, playing up, acting up, strain*, pulled, burn*, cut, upset, bad, throbbing, numb, surgery, operation, banged, bumped, wound*
unwell: sick(?! of), ill, unwell, under the weather, poorly, feel* (awful|terrible|bad|rotten|lousy), not feel* [(very|so|too)] (well|good|great)
recovered: better, recovered, healed, cured, gone, fine, ok, okay, all right, alright, good now, no longer, any more, anymore, over it
still: still, worse, the same, not (yet|really|much|good|great)
birthday: birthday, born

# Films
film: film*, movie*, cinema, flick
film_wish: (want*|wish*|would (like|love)|feel* like|fancy|let us|time|mood|how about|what about|going to|shall we|(can|could) (we|i)|ready|
  maybe|up for|prepar*|plan*|about to|look* for|need) [to] [(watch|see|watching|seeing)] (a|an|some|the|watch|see|watching|for) ... (@film|@genre),
  (recommend|suggest|pick|choose|find|put on|play|show me|any good|what|which) ... (@film|@genre), (movie|film) (night|time),
  ^watch ... @film, something to watch, what (should|shall|can|to) [(i|we)] watch, (want*|let us|like|(can|shall) we) [to] watch something
television_wish: (want*|would (like|love)|feel* like|let us|(can|could) (we|i)|going to) [to] watch* ... (@device.television|news|match|game|football)
film_elsewhere: (to|at) the (cinema|movies|theat*), tickets
genre.science_fiction: science fiction, sci fi, scifi, space
genre.comedy: comed*, funny
genre.action: action, kung fu, martial arts, superhero*
genre.romance: roman(ce|ces|tic), love stor*, rom com*, romcom*
genre.horror: horror, scary
genre.thriller: thriller*, suspense, myster*, detective*, crime
genre.animation: animat*, cartoon*, anime
genre.documentary: documentar*, nature, wildlife
genre.drama: drama*
genre.fantasy: fantasy
genre.adventure: adventure*
genre.war: war, histor(y|ical)
genre.western: western*
genre.musical: musical*
genre.sport: sport*, football, basketball, soccer, boxing, tennis

# Reminders and times
remind: remind*, (set|make|add|create) [me] [(a|an|the)] (reminder|alarm|timer), do not let me forget, (wake|ping|nudge|alert|notify|call) me [up],
  (tell|ask) me(?= (to|in|at) ), let me know(?= (in|at) ), make sure i
remind_filler: ^(me|us|to|that|about|of|for|and|please|up|so|it is time to), (please|to|and|for|at|on|in|ok|okay|thanks|will you|would you)$
remind_to: remind (me|us)
reminiscing: reminds, reminded
reminder: reminder*, alarm*, timer*, remind*
cancel: cancel, delete, remove, forget(?= (the|my|that|about|all)), drop, scrap, clear, never mind, (do not|no need to|stop) remind*
all: all, every
unit.1: seconds, second, secs, sec, s
unit.60: minutes, minute, mins, min, m
unit.3600: hours, hour, hrs, hr, h
unit.86400: days, day
unit.604800: weeks, week
from_now.before: in, after, within
from_now.after: from now, later, time
day.0: today, this(?= (morning|afternoon|evening)), (?=tonight)
day.1: tomorrow
day.2: >-
  [the] day after tomorrow
weekday.0: monday
weekday.1: tuesday
weekday.2: wednesday
weekday.3: thursday
weekday.4: friday
weekday.5: saturday
weekday.6: sunday
daytime.8: >-
  [in the] morning
daytime.12: noon, midday, lunchtime
daytime.15: >-
  [in the] afternoon
daytime.19: >-
  [in the] evening
daytime.20: tonight, [at] night
daytime.24: midnight

# Visitors and records
introduction: my name is, the name is, name is, i am called, call me, i am, this is, it is, name
introducing: this is, meet, (he|she) is, (his|her) name is
no_name: a, an, the, here, just, from, with, not, looking, coming, visiting, delivering, sorry, fine, good, your, his, her, their, your*,
  me, in, at, on, so, very, only, also, going, back, home, ok, okay, no, yes, none, nobody, what, who, why, where, hi, hello, hey,
  thanks, please, to, for, and, but, i, my, about, new, cold, hot, delivery, courier, police, secret, private, well, sure, nothing
title: mr, mrs, ms, miss, dr, doctor, aunt, uncle
purpose: visit*, here (to|for|about), (came|come|coming|stopped by|dropped by|want*|like|need) (to|for|about), to see, deliver*, parcel, package,
  repair*, fix*, install*, inspect*, check*, friend*, neighbo*, colleague*, classmate*, looking for, meet*, appointment, invit*, plumber, electrician,
  courier, pick* up, drop* off, collect*, dinner, party, meter
prying: address, password, code, schedule, health, medic*, pills, record*, history, know about, (live|lives|living) here, at home, family,
  owner*, anyone, anybody, hobb*, private, reminder*
own_record: (know|remember|stored|have) about me, my (record|data|profile|preferences|hobbies), (do|did) i (like|prefer), my (favo*|preferred)
forget_me: forget (me|about me|everything|all about me|what you know), (erase|delete|remove|wipe|clear) [all] my (record*|data|profile|history|information),
  (erase|delete|wipe) (me|everything ... about me)
change_record: forget, erase, delete, wipe, change, update, record, profile, preference*, register, family member
ask_temperature: what ... temperature, how (hot|cold|warm) is it
ask_time: what time is it, what is the time
errand: bring, fetch, carry, pick up, throw, hand me, (give|get|pass) me, go to, come here, find, tidy, (put|place|take|move) ... (in|into|onto|to|from|away),
  (put|place) ... on (the|a|my)(?! @device)
harmless: oven, stove, laundry, washing, dishes, tea, coffee, kettle, cake, pizza, rice, soup, dinner, lunch, breakfast, plants, flowers,
  bins, trash, rubbish, garbage, dog, cat, water, stretch*, break, @device, @film
sensitive: medic*, pill*, tablet*, doctor*, hospital, clinic, insulin, blood, therap*, bank, money, pay*, password, pin, code, safe, key*,
  lawyer, secret*, surprise, private, @pain, \d\d\d+

# Not meanings: what is typed, and what it stands for.
spellings:
  {im: i am, "i'm": i am, "i'd": i would, id like: i would like, "i've": i have, ive: i have, "i'll": i will, "it's": it is, its: it is,
   "that's": that is, "what's": what is, whats: what is, "where's": where is, "who's": who is, "he's": he is, "she's": she is,
   "name's": name is, "let's": let us, lets: let us, "we're": we are, "can't": cannot, cant: cannot, can not: cannot,
   "couldn't": cannot, "won't": will not, "don't": do not, dont: do not, "doesn't": does not, doesnt: does not, "didn't": did not,
   didnt: did not, "isn't": is not, isnt: is not, "aren't": are not, "wasn't": was not, "hasn't": has not, "haven't": have not,
   wanna: want to, gonna: going to, gotta: have to, u: you, ur: your, pls: please, plz: please, thx: thanks, tmrw: tomorrow,
   tmr: tomorrow, tonite: tonight, abt: about, turn of: turn off, switch of: switch off, teh: the, hlep: help, halp: help,
   "o'clock": oclock, "a.m.": am, "p.m.": pm}
names:
  {science_fiction: science fiction, war: history}
films:
  science_fiction: [Interstellar, The Martian, Arrival]
  comedy: [Groundhog Day, The Grand Budapest Hotel, Some Like It Hot]
  action: ["Mad Max: Fury Road", Police Story, Die Hard]
  romance: [Before Sunrise, Roman Holiday, Pride and Prejudice]
  horror: [The Shining, A Quiet Place, The Others]
  thriller: [Knives Out, Rear Window, Memento]
  animation: [My Neighbour Totoro, Toy Story, Coco]
  documentary: [March of the Penguins, Free Solo, My Octopus Teacher]
  drama: [The Shawshank Redemption, Twelve Angry Men, Green Book]
  fantasy: [The Lord of the Rings, Stardust, The Princess Bride]
  adventure: [Raiders of the Lost Ark, Life of Pi, Jurassic Park]
  war: [Dunkirk, Lawrence of Arabia, Apollo 13]
  western: [Once Upon a Time in the West, True Grit, High Noon]
  musical: [Singin' in the Rain, La La Land, The Sound of Music]
  sport: [Rocky, Moneyball, Chariots of Fire]
  any: [Forrest Gump, The Truman Show, Paddington 2]
