# English sentence templates, model-written: words, (one|other), [optional], <part> and {slot} or {slot:name}.
# language/errands/slots.py has the slots, and errands.py, timing.py and reading.py the meanings.
version: 1

parts:
  pause: ".|,|;|:|!|?"
  boundary: >-
    <pause>|and|then|but|if|unless|otherwise|or else|before|after|afterwards|first|please|thanks|thank you|now|right now|
    for me|robot|instead|again|too|as well|so|because|when|once|immediately|quickly|right away|finally|next
  end_of_text: >-
    .|;|!|?|[,] [and] then|[,] and let {name} know|[,] and (come|return|report|tell me|let me know|go back|head back|dock)|
    (,|and) (answer|follow (him|her|them)|(guide|escort|lead) (him|her|them)|wait|dock|introduce yourself|take a <photo>)|
    , (come|return|report) back|[,] and if (so|yes|not|no|<he> (says|say|does|do|is|are))|, if (so|yes|not|no|<he>)
  open_question: what|which
  on_the_answer: "(,|and|then) [go] (bring|fetch|get|give|hand|take|carry|put|make|do) [him|her|them|me] (it|that|one)"
  harmless_denial: do not (you|forget|mind)|(would|could|will|can) not you|why not|or not|until (you (reach|get to)|reaching)
  correction: no|nope|sorry|i mean|i meant|actually|or rather|make that|scratch that
  figure_of_speech: person|way|look|picture|photo|moment|second|minute|bit|dear|love|favour|favor|hand|number|count|name|time
  keeping_out: >-
    (stay|keep) (out of|away from|clear of|off)|(do not|never) (go|come|drive) (in|into|to|near|inside)|(do not|never) enter
  musing: >-
    (should|shall|ought) (i|we)|how (do|can|should|would) (i|we)|how long|why (did|do you|would|are|is|have)|
    what (would happen|happens|if)|is it (safe|a good idea|wise) to
  sequel: then|after|afterwards|also|next|and|finally|when|once
  placing: on|onto|in|into|inside
  if_so: if so|if not|if yes|in that case|otherwise
  end_of_call: "<pause>|and|then|if|unless|before|please"
  courtesy: >-
    <pause>|please|robot|hey|hi|hello|ok|okay|now|just|and|so|thanks|thank you|can you|could you|would you|will you|kindly|
    i want you to|i would like you to|from now on|by the way|oh|well|alright|all right|for me
  afterwards: >-
    after (that|this)|afterwards|afterward|[and] then|next|also|and also|as well|later on|
    (when|once|after) (you are|that is|it is|this is) (done|finished|ready|through) [with that]|(when|once) (done|finished)|
    (when|once|after) you (finish|have finished|have done that)
  hold_on: wait|hold on|hang on|pause|not now|hold up
  no_command_after: the|a|an|my|your|his|their|our|its|i|we|he|she|they|is|are|was|who|of|in|on|at|with|from|every|each
  command: >-
    go|come|find|locate|tell|say|ask|answer|follow|guide|escort|lead|bring|fetch|get|take|give|put|wait|turn|move|drive|
    greet|meet|look|count|check|open|close|switch|dock|undock|return|patrol|remind|report|pick|grab
  asking: what|which|how|who|where|when|did|do|does|is|are|have|list|show|give|count|battery|status|time
  wondering: if|whether|what|which|how|who|where|when|why|about|for
  run: (run|call|use|execute|start|do|perform) [the|your|a] [skill]
  article: the|a|an|my|your|some
  small: "<article>|to|of|for|with|by|at|on|in|it|is|skill|percent|%|times|me|up|level|number"
  no_name: >-
    slowly|quickly|carefully|straight|over|along|
    <article>|<me>|<him>|<them>|it|you|i|we|this|that|these|those|to|in|on|at|by|from|of|and|or|not|no|yes|here|there|is|are|
    what|who|where|how|if|whether|about|something|everything|anything|hello|hi|all|every|each|please|back|up|out|again|then|
    sorry|done|fine|good|ok|okay|ready|busy|home|hungry|thirsty|tired|cold|hot|sure|going|leaving|one|time|today|his|their
  me: me|us
  him: him|her|(that|this|the same) person
  them: them
  he: he|she|they
  here: here|me|us|this spot|over here
  your: your|the|its
  about: about|roughly|around|approximately|exactly|another|just
  go: go|move|drive|roll|walk|come|head|travel|proceed|step|advance|scoot|creep|inch|continue
  forward: forward|forwards|ahead|straight|straight ahead|straight forward|straight on|onward|onwards
  backward: back|backward|backwards|in reverse|straight back
  far: "[by|for] [<about>] {distance}"
  a_little: a (bit|little|little bit|tad|touch)|slightly
  turn: turn|rotate|spin|pivot|swivel|swing
  in_place: yourself|in place|on the spot|around|round
  left: "[to|towards] [the|your] left|counterclockwise|anticlockwise|counter clockwise|anti clockwise"
  right: "[to|towards] [the|your] right|clockwise"
  by_angle: "[by|through] [<about>] ({angle}|{number})"
  square: >-
    (drive|move|go|trace|make|do|draw|walk) [in|along|around|out] a
    (square (with sides of|with a side of|with side|of side|with a side length of|of|with) {distance} [sides|on each side|a side|per side]|{distance} square|square {distance} (on each side|a side|wide))
  dock: "[<your>] (dock|charger|charging (dock|station|base|point|pad)|docking station|base station|home base)"
  stay: wait|pause|stay|stand still|stay still|stay put|stand by|hold|hold on|hold still|hold position|stand|remain|rest|sleep|idle|stop|hang on|linger
  at: at|in|by|near|next to|beside|outside|in front of
  photo: picture|photo|photograph|snapshot|pic|image|shot|pictures|photos
  find: find|locate|look for|search for|seek|seek out|seek for|track down|go find|go and find|go look for|approach
  lead: guide|escort|lead|accompany|usher|walk|conduct|direct|show
  follow: follow|trail|tail|shadow|go after|come after|go with|come with|walk with|walk behind|go behind|stay with|stay behind|come along with|tag along with|tag along behind|chase|keep up with|accompany
  from: from|at|in|starting at|starting from
  to: to|into|over to|out to|through to|down to|back to|towards|all the way to|up to|as far as|until
  tell: tell|inform|notify|remind|warn|advise
  state: tell|say|state|announce|report|give|share|mention|read out|explain|relay
  question: question|quiz|questions|query
  their: his|her|their|the person's|that person's
  find_out: >-
    [go [and]] (see|check|find out|look|look and see|check and see|determine|figure out|verify|have a look|take a look|look to see|check to see)|
    (i (want|need|would like) to|do you) know|i wonder
  rule: rule|lesson|routine|place|name
  appointment: schedule|schedules|reminder|reminders|timer|timers|alarm|alarms|appointment|appointments|scheduled (task|tasks|job|jobs)
  home_prep: in|on|into|inside|onto|to
  kept: goes|go|belongs|belong|lives|live|is kept|are kept|is stored|are stored|should go
  let_us: let us|we|i|we will|i will
  note_that: remember [that]|note [that]|keep in mind [that]

whole:
  pause:
    - "[no ,] (wait|hold on|hang on|pause|hold up) [a|one|for a] [moment|second|sec|minute|bit|while|that|the task|there]"
    - "(a|one|give me a) (moment|second|sec|minute)"
    - "(ouch|ow|careful|be careful|watch out|look out|watch it|whoa|not yet|mind out)"
  resume:
    - "[you (can|may)] (carry on|continue|resume|go on|keep going|proceed|keep on|unpause|as you were) [again|with (that|it|<your> task|what you were doing)|<your> task|what you were doing|where you left off]"
    - "(finish|get back to|go back to) (what you were doing|<your> task|work)"
  again:
    - "[do (it|that|this|the same [thing])|same [thing]|try|try (it|that)] (again|once more|one more time|once again)"
    - "(repeat|redo|retry) [that|it|this|the last (task|command|one)]"
    - "(repeat|redo|do) (that|it|this) [again] ({number} [more] times|{twice:number}) [more|again]"
    - "[again] {number} more times"
  how_are_you: ["how (are you [doing|today|feeling]|is it going|do you do|is your day)"]
  goodbye: ["(bye|goodbye|bye bye|see you [later|soon])"]
  praise:
    - "(good|great|nice|excellent|fantastic) (job|work|one|robot|boy|girl)"
    - "(nice|cool|awesome|wonderful|excellent|lovely|brilliant|you are (doing (great|well|fine)|the best|great|amazing)|i love you|keep it up)"
  my_name: ["(my name is|my name's|call me|they call me|the name is|i am called|you can call me) {name}"]
  this_is:
    - "[<note_that>] (this|this one|this here|here|this room) is {text}"
    - "[<let_us>] (call|name|label) (this|this one) {text}"
    - "[<note_that>] you are [now] (in|standing in|facing|looking at|in front of|standing in front of) {text}"
    - "[<note_that>] the (thing|one|furniture|piece of furniture) (in front of you|you are (facing|looking at)) is {text}"
  call_this_room:
    - "[<let_us>] (name|call|label|rename) this room [as|to] {text}"
    - "(remember|save|mark) this room as {text}"
    - "[<note_that>] (this room|the room you are in) is (called|named|the|my|our) {text}"
  call_this_piece:
    - "[<let_us>] (name|call|label|rename) this {name} (as|to|the|my|our) {text}"
    - "(remember|save|mark) this {name} as {text}"
    - "[<note_that>] this {name} is (called|named|the|my|our) {text}"
  rename: ["rename {known_place} (to|as) {text}", "change the name of {known_place} to {text}"]
  i_am: ["(i am|it is|this is) {name}"]
  teach_place:
    - "(remember|save|mark|store|label|memorize|memorise|record|learn|name|call) ((this|here|where you are) as|[this|the current|your current|your] (place|spot|location|position|room) as) {text}"
    - "(name|call|label) (here|this (place|spot|location|position|room)) {text}"
    - "[<note_that>] this (place|spot|location|room) is [called|named] {text}"
  call_this:
    - "[<let_us>] (name|call|label|rename) (this|this one) (as|to|the|my|our) {text}"
    - "[<let_us>] (name|call|label|rename) (this|this one) {quote:text}"
    - "[<note_that>] (this|this one) is (called|named|known as) {text}"
  teach_routine:
    - "(when|whenever|if|every time) (i|we) say {text} (,|:) [then|i mean|that means|you should|please|i want you to] {rest}"
    - "(when|whenever|if|every time) (i|we) say {text} [then|i mean|that means|you should|please|i want you to] {rest}"
    - "{quote:text} means {rest}"
    - "{name:text} means {rest}"
  teach_owner:
    - "[<note_that>] {thing} (is|are) (mine|my own)"
    - "[<note_that>] {thing} (belongs|belong) to me"
  teach_home:
    - "<note_that> {thing} [always] <kept> <home_prep> {place}"
    - "{thing} (always <kept>|lives|live|is kept|are kept) <home_prep> {place}"
    - "(we|i) [always] (keep|store) {thing} <home_prep> {place}"
    - "always (put|keep|store) {thing} <home_prep> {place}"
  goes_in: ["{thing} <kept> <home_prep> {place}"]
  allow:
    - "(you (may|are allowed to|are free to|have permission to)|it is (ok|okay|fine|all right|alright) to|i allow you to) [now] (touch|move|handle|use|take|open|close|pick up|switch on|switch off|turn on|turn off) {thing} [again]"
    - "(you can|feel free to) [now] (touch|handle) {thing} [again]"
    - "you can [now] (move|use|take|open|close|pick up) {thing} again"
    - "{thing} (is|are) (no longer|not) (forbidden|off limits) [any more|anymore]"
    - "(lift|remove|cancel|drop) the (ban|prohibition|restriction) on {thing}"
  forget_all: ["forget (everything|all) [that] (i [have] taught you|you have (learned|learnt|been taught))", "(forget|delete|clear) all [<your>|my] (rules|lessons|routines)"]
  unschedule_all: ["(cancel|delete|clear|remove|drop|stop) (all [of] [<your>|my]|every) <appointment>", "clear (<your>|my) schedule"]
  unschedule:
    - "(cancel|delete|remove|drop|stop|forget) (the|my|that|your) <appointment> [(about|for|to|at) {text}]"
    - "(cancel|delete|remove|drop|stop|forget) (the|my|that|your) {text} <appointment>"
    - "(unschedule|cancel the (scheduled|hourly|daily)|stop reminding me (to|about)) {text}"
  forget:
    - "(forget|unlearn) (what i (said|told you|taught you) about|the <rule> [about|for|called]|that|where) {text}"
    - "(forget|unlearn|delete) [the] {text} <rule>"
    - "unlearn {text}"
  forget_if_known: ["(forget [about]|cancel) {text}"]

errands:
  forward:
    - "<go> (<forward> <far>|<far> <forward>|<far>|<forward> <a_little>|<a_little> <forward>)"
    - "<forward> <far>"
  backward:
    - "<go> (<backward> <far>|<far> <backward>|<backward> <a_little>|<a_little> <backward>)"
    - "(back up|back off|back away|reverse|retreat|<backward>) (<far>|<a_little>)"
  how_far: ["(move|drive|roll|go) (forward|forwards|backward|backwards|straight ahead)", "(back up|reverse)"]
  slightly_left: ["<turn> (<a_little> <left>|<left> <a_little>)"]
  slightly_right: ["<turn> (<a_little> <right>|<right> <a_little>)"]
  right:
    - "<turn> [<in_place>] (<right> [<by_angle>]|<by_angle> <right>) [<in_place>]"
    - "(make|do|take) a [{angle}|quarter] (right [hand] turn|turn <right>|right)"
    - "(face|look|[a] quarter turn) <right>"
  left:
    - "<turn> [<in_place>] (<left> [<by_angle>]|<by_angle> <left>|[by|through] {angle}) [<in_place>]"
    - "(make|do|take) a [{angle}|quarter] (left [hand] turn|turn <left>|left)"
    - "(make|do) a {angle} turn"
    - "(face|look|[a] quarter turn) <left>"
  about_turn: ["(turn|rotate) [yourself] (around|round|about)", "(make|do) a (u|half) turn", "(about face|face the other way|do a 180)"]
  full_turn: ["spin [around|round|in place|on the spot|in a circle]", "(<turn>|make|do) [in] a (full|complete) (circle|turn|spin|rotation)", "do a (spin|360)"]
  square_right: ["<square> [,] ([turning] <right>|with right turns)"]
  square_left: ["<square> [[,] ([turning] <left>|with left turns)]"]
  dock:
    - "[go [and|to]] (dock|recharge|charge|charge up|plug in) [yourself|[<your>] (battery|batteries)] [up]"
    - "[go [and]] plug yourself in"
    - "(dock|charge|recharge|park) [yourself] (at|on|in|with) <dock>"
  to_the_dock: ["(<go>|return|get) [back] (to|on|onto|on to) <dock> [(and|to) (charge|recharge|dock)]", "(go|return|head) [back] home"]
  undock: ["undock [yourself] [from <dock>]", "(leave|get off|come off|drive off|back off|move off|disconnect from|back out of) <dock>"]
  wait:
    - "<stay> [here|there|where you are] [for] [<about>] {duration} [here|there]"
    - "<stay> <at> {place} [for] [<about>] {duration}"
    - "<stay> [for] [<about>] {duration} <at> {place}"
  wait_until: ["<stay> [here|there|<at> {place}] (until|till) {condition}"]
  wait_for: ["wait [here|there|<at> {place}] (for|until|till) {somebody} [arrives|comes|shows up|to (arrive|come|show up)]"]
  go_back: ["(<go>|return) [back] to (where you (were|came from|started|began|just were) [before|from]|[<your>] (previous|last|starting|original|start) (place|position|spot|location|point)|the (place|spot) [where] you [just] (were|came from) [before [this|that]])", "(go|head|drive) back"]
  next_stop: ["(first|next|last|final) stop [,|:|is] {place}"]
  come_back: ["(come back|return|come [on] (over|here|over here)|get back|come back here|[come|return|get|go|head] back to (me|us)|return (here|to me|to us))"]
  shuttle:
    - "(<go>|shuttle|pace|patrol) (back and forth|to and fro|up and down) between {place:one} and {place:other}"
    - "(shuttle|alternate|patrol|pace) between {place:one} and {place:other}"
    - "<go> (back and forth|to and fro) from {place:one} to {place:other}"
  each_room: ["(<go> (to|into|through|around|round)|visit) {room}"]
  patrol: ["(patrol|tour|do a (round|lap|tour) of|make a (round|tour) of|loop through|cycle through|go round) {things}", "(patrol|go on patrol|do a patrol)"]
  picture:
    - "(take|snap|shoot|capture|get|grab|make|send) [me] [a|an|one] <photo> [of (each|each one|every one)|of {things}]"
    - "i (need|want|would like) (a|an|one) <photo> of {things}"
    - "(take|snap) [a|an|one] <photo> (in|at) {known_place:place}"
    - "(take|snap) [a|an|one] <photo> (here|there)"
    - "(photograph|snap) {things}"
  blink:
    - "(turn|switch|toggle|flick|flip) ({things} on [,] (and|then|and then) [back] off|on and off {things}) [again]"
    - "(blink|flash) {things}"
  blink_off: ["(turn|switch|toggle|flick|flip) ({things} off [,] (and|then|and then) [back] on|off and on {things}) [again]"]
  guide:
    - "[go [and]] (fetch|get|collect|pick up|find|meet) {somebody} [,] and (bring|take|<lead>) (him|her|them) [back] ([<to>] {place}|back)"
    - "<lead> {person} [<from> {known_place:source}] <to> {place}"
    - "<lead> {person} <to> {place} from {known_place:source}"
    - "(take|bring|get) {somebody} [from {known_place:source}] (<to> {place}|back|here)"
    - "(show|lead) {person} (the way to|how to get to|the route to|where) {place} [is]"
    - "help {person} (find|get to|reach) [the way to] {known_place:place}"
    - "(fetch|go get) {somebody}"
  follow: ["<follow> {person} [from {known_place:source}] [<to> {known_place:place}] [around|until <he> (stop|stops)|wherever <he> (go|goes)|until i stop]"]
  greet: ["(greet|salute|welcome|say (hello|hi) to|wave hello to) {person}", "say (hello|hi)"]
  introduce: ["(introduce|present) yourself [to {person}]"]
  find: ["<find> {somebody}"]
  whereabouts:
    - "{person:somebody} is [waiting|sitting|standing|out|up|down|over] <at> {known_place:place}"
    - "{possessor:somebody} [waiting|sitting|standing|out|up|down|over] <at> {known_place:place}"
    - "there is {somebody} <at> {known_place:place}"
  meet: ["[go [and]] (meet|meet with|meet up with) {person}"]
  answer:
    - "(answer|respond|reply) [[to] {person}]"
    - "(answer|respond to|reply to|take) [a|the|one|any|<their>] <question> [(of|from|for|asked by) {person}]"
    - "(answer|respond to|reply to) {possessor:person} <question>"
  ask_name: ["ask {person} [for|what] (<their>|the) (name|names) [is|are]", "ask {person} who <he> (is|are)", "(ask [for]|get|learn|find out) {possessor:person} name"]
  report_to: ["let {somebody:person} know", "(report [back]|(tell|relay|report|describe) (it|that|this)) to {somebody:person}"]
  present_sight: ["(tell me|let me know) what you [can] see"]
  report_sight: ["(tell me|let me know) what you (found|saw|find)"]
  report_back: ["(report [back] [to me]|(tell me|let me know) [(the (answer|result|number|count)|what <he> (said|say|says)|about it)]|get back to me|give me (a report|the (number|count|total|result|answer)))"]
  tell:
    - "<state> {report} [,] to {person}"
    - "(<tell>|give|let) {person} [know] [,|:] {report}"
    - "<state> [back] {report}"
  find_out: ["<find_out> {report}"]
  remind: ["remind me [(in|after) {duration}] (to|that|about|of) {note}"]
  request: ["(<tell>|ask) {person} to {text}"]
  ask: ["ask {person} [,|:] {quote}", "ask {person} {question:text}"]
  message:
    - "(<tell> {person}|let {person} know) (that|,|:) {text}"
    - "(give|pass|take|deliver|send) {person} (the|a|this) message [that|:|,] {text}"
    - "(pass on|deliver|take) (the|a|this) message to {person} [that|:|,] {text}"
    - "(<tell> {person}|let {person} know) {text}"
  say:
    - "(say|announce|shout|call out) to {person} [that|,|:] {text}"
    - "(say|announce|shout|call out) [that|,|:] {text} to {somebody:person}"
    - "(say|announce|shout|call out|read out|repeat after me) [that|,|:] {text}"
  teach_place: ["(remember|save|mark) this (place|spot|location) as {text}"]
  heading:
    - "(set|lay|set up|prepare) [the|a] [dinner|kitchen|dining] table [for (dinner|lunch|breakfast|a meal)]"
    - "(put ([the|my|some] (groceries|shopping) away|away [the|my] (groceries|shopping))|do the dishes|tidy up|clean up)"
    - "(prepare|make|set up for|get ready for) [a|the|some|my] (meal|dinner|lunch|breakfast|snack|snacks|food)"
  go_and_see: ["[go [and]] (check|see|look|find out|have a look|take a look)"]
  check: ["(check|check on|inspect|look around|look round|have a look around|have a look in|scan|survey) {things}"]

reports:
  time: ["([what is] the [current] time [it is]|what time (it is|is it)|time) [now|right now]"]
  tomorrow: ["(what|which) (day|date) [of the week] (is [it]|it is|will it be|it will be) tomorrow", "(what day tomorrow is|[what is] tomorrow's (date|day))"]
  date:
    - "[what is] (the (day|date) [of the (week|month)] [today]|today's date|the (current|present) (day|date)|the weekday)"
    - "(what|which) (day|date|weekday|month) [of the (week|month)] (is [it]|it is|we have|today is) [today]"
  about_me: ["([something|a bit|a little|a fact] about (yourself|you)|who (you are|are you)|[what is] your name|what your name is|what (you are|are you))"]
  joke: ["(a|me a|another|one) [funny|good] joke", "something funny"]
  battery:
    - "[what is|how is] [<your>] (battery|charge) [level|status|percentage|state|charge] [at|like]"
    - "how much (battery|charge|power) [(do you have|you have|have you got|is there|is) [left]|left]"
    - "(how (full|low|charged) is <your> battery|are you (charging|charged)|is <your> battery (low|full|ok|charged)|do you need (to charge|charging))"
  history: ["where (have you|you have) been", "what (have you|you have|did you|you) [just] (done|do|did|been doing|been up to) [today|so far|earlier|last]"]
  task: ["(what (are you|you are) (doing|up to|working on) [now|right now]|are you (busy|done|finished) [yet]|[what is] <your> status|status|how far (along are you|have you got))"]
  lessons:
    - "what (have i taught you|i [have] taught you|did i teach you|have you (learned|learnt|been taught)|do you remember|you remember|(rules|routines|places) do you (know|have)|(are you not|you are not) allowed to (touch|do))"
    - "(list|show [me]|what are) [all] [<your>|my] (rules|lessons|routines|prohibitions)"
  schedules:
    - "what (is|have you [got]|do you have) (scheduled|planned|on <your> schedule)"
    - "[list|show [me]|what (is|are)] [all] (<your>|my) <appointment>"
    - "(list|show) [all] <appointment>"
    - "what <appointment> (do (you|i) have|are there|are set)"
  where_you_are: ["(where (are you|you are) [now|right now|at]|[what is] your [current] (location|position)|(what|which) room (are you|you are) in)"]
  name: ["[what is] (the (name|names) of {person}|{possessor:person} name)", "(what ({person} is|is {person}) called|what the name of {person} is|who {somebody:person} is)"]
  pose: ["[what is] (the (pose|posture|gesture|position) of {person}|{possessor:person} (pose|posture|gesture))", "what ({person} (is|are)|(is|are) {person}) doing", "(what|which) (pose|posture|gesture) ({person} is|is {person}) [in|making]"]
  clothes: ["what ({person} (is|are)|(is|are) {person}) wearing", "[what is] the (clothes|clothing|outfit) of {person}"]
  how_many: ["[what is] the (number|count|amount|total) of {thing}"]
  where: ["[what is] the (location|whereabouts) of {thing}", "(which|what) room ((is|are) {thing}|{thing} (is|are)) in"]
  whether: ["(did i|(if|whether) i) (leave|left|put|forget|forgot) {thing}"]
  inquiry: ["{inquiry}"]
  what: ["{superlative:thing}"]

modifiers:
  if_yes: ["if (<he> (says|say|said|answers|answer) (yes|so)|<he> (does|do|agrees|agree)|the answer is yes)"]
  if_no: ["if (<he> (says|say|said|answers|answer) no|<he> (does|do) not|the answer is no)"]
  all_again: ["(repeat|do) (that|this|it|all that|all of (that|this|it)|the whole thing) ({number} times|twice)", "repeat ({number} times|twice)"]
  times: ["{number} (times|laps|rounds) [in a row|over]"]
  twice: ["twice [in a row|over]"]
  thrice: [thrice]
  forever: ["(until|till) (i (say|tell you to) stop|i say so|i stop you|further notice|told to stop)", "(forever|continuously|indefinitely|nonstop|non stop|over and over|repeatedly|again and again)"]
  until: ["(until|till) {condition}"]
  when: ["(when|once|as soon as) {condition}"]
  each: ["(in|for) (each|every) {room:thing}", "for (each|every) {thing} ,"]
  after: ["(in|after) [<about>] {duration} [time|from now]", "{duration} (later|from now)"]
  for: ["for [<about>|a duration of|the next|a total of] {duration}"]
  every_day: ["(every day|each day|daily|everyday)"]
  every_morning: ["(every|each) morning"]
  every_evening: ["(every|each) (evening|night|afternoon)"]
  weekdays: ["(every weekday|on weekdays|each weekday)"]
  weekends: ["(every weekend|on weekends|at weekends)"]
  every_weekday: ["(every|each) {weekday}"]
  every: ["(every|each|once (a|an|every|per)) {period}"]
  on_day: ["(on|next|this) {weekday}"]
  tomorrow: [tomorrow]
  am: ["(in the|this) morning"]
  pm: ["(in the (evening|afternoon)|this (evening|afternoon)|tonight|at night)"]
  tomorrow_am: [tomorrow morning]
  tomorrow_pm: ["tomorrow (afternoon|evening|night)"]
  at_am: ["at [<about>] {clock} [o'clock] am"]
  at_pm: ["at [<about>] {clock} [o'clock] pm"]
  noon: ["at (noon|midday)"]
  midnight: [at midnight]
  half_past: ["at half past {clock}"]
  quarter_past: ["at [a] quarter (past|after) {clock}"]
  quarter_to: ["at [a] quarter to {clock}"]
  at: ["at [<about>] {clock} [o'clock|sharp]"]
  unkept: ["(after|before|during|at) (breakfast|lunch|dinner|supper|bedtime|sunset|sunrise|dawn|dusk)", "(after|before|during) (work|school|class)", "next (week|weekend|month|year)", "{amount}", "{number} (%|percent)"]

numbers:
  "0": zero, oh
  "0.25": quarter, quarter of
  "0.5": half, half of
  "0.75": three quarters, three quarters of
  "1": one
  "2": two, couple of, couple
  "3": three
  "4": four
  "5": five
  "6": six
  "7": seven
  "8": eight
  "9": nine
  "10": ten
  "11": eleven
  "12": twelve, dozen
  "13": thirteen
  "14": fourteen
  "15": fifteen
  "16": sixteen
  "17": seventeen
  "18": eighteen
  "19": nineteen
  "20": twenty
  "30": thirty
  "40": forty
  "50": fifty
  "60": sixty
  "70": seventy
  "80": eighty
  "90": ninety
  x100: hundred
  x1000: thousand
  a: a, an
  some: few, several
  and: and
  point: point

# Each in metres, degrees or seconds.
units:
  m 1: m, metre, metres, meter, meters
  m 0.01: cm, cms, centimetre, centimetres, centimeter, centimeters
  m 0.001: mm, millimetre, millimetres, millimeter, millimeters
  m 1000: km, kilometre, kilometres, kilometer, kilometers
  m 0.3048: ft, foot, feet
  m 0.0254: inch, inches
  m 0.9144: yd, yard, yards
  deg 1: °, deg, degree, degrees
  deg 57.29578: rad, radian, radians
  s 1: s, sec, secs, second, seconds
  s 60: min, mins, minute, minutes
  s 3600: h, hr, hrs, hour, hours
  s 86400: day, days
  s 604800: week, weeks

weekdays: monday mondays, tuesday tuesdays, wednesday wednesdays, thursday thursdays, friday fridays, saturday saturdays, sunday sundays

# For passing a question on. A verb after "you" loses its ending.
second_person: {he: you, she: you, they: you, him: you, them: you, his: your, her: your, their: your, you is: are, you has: have, you was: were, you does: do}
