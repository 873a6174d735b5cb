# What the planner says, in English.
version: 1
phrases:
  # Progress
  done: Done.
  already_done: That is already so.
  no_plan: "I cannot do that: {reason}"
  no_skill: "I cannot do that: {words}"
  gave_up: "I gave up: {reason}"
  interrupted: I have stopped.
  no_scene: I have not been told what is around me yet.
  no_detector: I have no detector, so I go by the reported scene and not by the pictures.
  unusable_skills: "I could not work out how to use these skills: {skills}."
  stopping: Stopping.
  refused: "I stopped: {reason}"
  bad_goal: "I cannot read that goal: {error}"
  bad_scene: "I cannot read the robot's scene: {error}"
  # Reasons, for no_plan and gave_up
  lacks_skill: I have no skill to {ability}.
  no_effect: none of my skills brings about {fact}.
  fixed: "{thing} cannot be moved."
  untouchable: I would have to touch {thing}, and was told not to.
  harm: "{danger}"
  no_door: "{thing} does not open or close."
  no_switch: "{thing} has no switch."
  not_a_person: "{thing} is not a person."
  needs: I need a {kind} for that and see none.
  conflict: "{fact} cannot hold together with the rest."
  too_few_things: there are too few things of that kind.
  no_room: I have nowhere to put {thing} down.
  hands_full: I have too few hands.
  too_hard: I found no plan in the time I allow myself.
  missing: I cannot see {thing}.
  keeps_failing: "{action} keeps failing: {error}"
  unsure: "{action} was cut short. It may have been done, so I do not repeat it."
  not_shown: "{action} was reported done, but the scene does not show it."
  keeps_changing: the scene keeps changing.
  robot_silent: the robot did not report back.
  # SayCan
  out_of_reach: "{thing} is out of my reach."
  infeasible: "{action} is not feasible: {error}."
  step_limit: I was not done within my limit of {limit} steps.
  too_many_steps: there are more than {limit} steps to choose from.
  leaving_out: I cannot reach {thing}, so I leave it out.
  no_scores: "I cannot rate the steps: {error}"
  unchecked: I followed the language model, but I have no goal by which to check the result. Is this what you wanted?
  # Refusals
  too_long: That is too long for me. Please keep it under {words} characters.
  too_tangled: That is too tangled for me. Please say it in shorter sentences.
  unknown_words: I do not understand "{words}" here. Could you put it another way?
  no_verb: What should I do with "{words}"?
  only_now: I cannot tell when "{words}" is. Please give me a time, or something that I can see.
  mishap: 'I will not aim for "{words}": that means a fire, an explosion or an injury.'
  no_request: What would you like me to do?
  unknown_noun: I do not know the word "{words}". Could you call it something else?
  unknown_verb: I have no skill for "{words}".
  unable: "I have no skill for this: {step}."
  absent: I do not see {thing}.
  too_few: You asked for {wanted}, but I see only {found}.
  cannot_carry: I cannot carry {thing}.
  onto_itself: I cannot put {thing} in or on itself.
  not_hollow: Nothing goes inside {thing}.
  no_throwing: I throw nothing at anybody or anything.
  cannot_keep_out: I cannot promise to keep out of a place on a word alone. Please make it a forbidden zone in my configuration.
  cannot_answer: I cannot answer that, and have done nothing. I can tell you what I see, and run errands.
  would_ruin: That would ruin {thing}.
  not_on_people: I only hand things to people. I put nothing on them.
  one_hand: I can hold only one thing at a time. Where should they go?
  nothing_held: I am not holding anything.
  no_person: I do not see anyone to hand it to.
  left_alone: All right, I will not do that.
  left_out: I leave {thing} alone, as I was told.
  forbidden: I was told to leave {thing} alone. To lift that, say "you may touch it".
  cannot_tell: I cannot tell whether that is so of {thing}.
  no_match: I see nothing of the same colour as {thing}.
  # Questions
  which: "Which do you mean: {options}?"
  which_address: "I know {count} of those, such as {options}. Where is the one that you mean?"
  which_of_many: I see {count} things that you could mean. Which one?
  what: What do you mean by "{words}"?
  confirm: I do not see {thing}. Do you mean {options}?
  where_to: Where should I put {thing}?
  where_to_or_leave: Where should I put {thing}, or should I leave it?
  which_person: "Who is it for: {options}?"
  guess: Do you mean "{words}"?
  unsure_of_a_guess: If you mean "{words}", please say that.
  proposal: "Do you want me to {steps}?"
  which_of_the_same: I cannot tell {things} apart. Will any do, or what tells the right one?
  counted_as: I count {thing} among "{words}".
  nearer: "{thing} nearer to me"
  farther: "{thing} farther from me"
  cut_first: I see none that is sliced. Shall I cut {thing}?
  model_failed: I did not understand that. Could you put it another way?
  # Remarks
  taken_as: I take "{words}" to mean {thing}.
  no_sides: I cannot aim for one side of a thing, so I will put it close by.
  condition_false: The condition does not hold, so there is nothing to do.
  # Answers
  greeting: Hello. What can I do for you?
  welcome: You are welcome.
  noted: All right.
  "yes": "Yes."
  "no": "No."
  unknown: I cannot tell.
  is_at: "{thing} is {place}."
  place_unknown: I do not know where {thing} is.
  count: I see {count}.
  listing: I see {things}.
  nothing: I see nothing like that.
  holding: I am holding {things}.
  colour: "{thing} is {colour}."
  skills: "My skills are: {skills}."
  # Names and places
  the: the {name}
  quoted: '"{words}"'
  described: "{quality} {name}"
  placed: "{thing} {place}"
  several: "{count} × {name}"
  and: "{first} and {last}"
  or: "{first} or {last}"
  comma: ", "
  more: "{count} more"
  at_ontop: on {base}
  at_inside: in {base}
  at_has: with {base}
  at_room: in {base}
  at_hand: in my hand
  # Steps
  step_navigate: go to {thing}
  step_pick: pick up {thing}
  step_put_down: put down {thing}
  step_place_on: put {thing} on {target}
  step_place_inside: put {thing} in {target}
  step_place_next_to: put {thing} next to {target}
  step_place_under: put {thing} under {target}
  step_give: give {thing} to {target}
  step_push: push {thing} to {target}
  step_open: open {thing}
  step_close: close {thing}
  step_toggle_on: switch on {thing}
  step_toggle_off: switch off {thing}
  step_wash: wash {thing}
  step_heat: heat {thing}
  step_chill: chill {thing}
  step_slice: slice {thing}
  step_look_at: look at {thing}
  step_other: "{state}: {thing}"
  no_step: nothing to do
  # Abilities
  ability_navigate: move about
  ability_pick: pick things up
  ability_place_on: put things on others
  ability_place_inside: put things inside others
  ability_place_next_to: put things next to others
  ability_place_under: put things under others
  ability_give: hand things over
  ability_push: push
  ability_open: open things
  ability_close: close things
  ability_toggle_on: switch things on
  ability_toggle_off: switch things off
  ability_wash: wash
  ability_heat: heat
  ability_chill: chill
  ability_slice: slice
  ability_look_at: look at things
  ability_speak: speak
  # Looking
  unsurveyed: I know no rooms yet, so I cannot search. Say "survey the home", and I will learn them.
  unchecked_places: I have not checked {things}.
  from_memory: I cannot see {things} now, and go by memory.
  unconfirmed: I remember it so, but I cannot see {thing} to make sure.
  blind: I have no detector, so I see neither things nor people.
  was_at: "{thing} was {place} {ago}."
  will_look: I will go and look.
  ago_moment: a moment ago
  ago_minute: a minute ago
  ago_minutes: "{count} minutes ago"
  ago_hour: an hour ago
  ago_hours: "{count} hours ago"
  ago_day: a day ago
  ago_days: "{count} days ago"
  not_so_far: Not as far as I have seen.
  untold: Of {count} more I cannot tell.
  cannot_tell_where: I cannot tell where I am. Please send me to a place first.
  no_way_back: I do not know where I came from. Where should I go?
  one_at_a_time: I can do that for one at a time, and "{thing}" is several.
  # People
  who_is_who: I cannot tell whether {name} is among the people that I see.
  cannot_tell_who: I cannot tell who is {thing}.
  count_in: "In {place} I see {count}."
  nobody: I see nobody.
  strangers: "{count} whom I do not know"
  wears: "{thing} is wearing {things}."
  your_name: Excuse me, what is your name?
  your_question: What is your question?
  do_not_know: I am sorry, I do not know the answer to that.
  no_answer: I got no answer.
  no_yes_or_no: The answer was "{words}", and I cannot tell whether that is a yes.
  hello: Hello!
  about_me: I am {robot}, a service robot. I run errands, look for things and pass on messages.
  joke: I asked the map for directions. It told me to get lost, so I relocalised.
  message: "I have a message for you: {words}"
  request: You are asked to {words}.
  question: I am to ask you {words}.
  their_answer: 'The answer was: "{words}"'
  nice_to_meet: Nice to meet you, {name}.
  how_are_you: I am well, thank you.
  goodbye: Goodbye.
  praise: Thank you.
  # The robot and the time
  i_am: I am {place}.
  at_piece: at {base}
  time: It is {time}.
  today: Today is {weekday}, {day} {month}.
  tomorrow: Tomorrow is {weekday}, {day} {month}.
  weekdays: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
  months: January, February, March, April, May, June, July, August, September, October, November, December
  battery: My battery is at {percent}%.
  charging: My battery is at {percent}%, and charging.
  no_battery: I get no reading of my battery.
  busy_with: I am busy with "{words}".
  idle: I have nothing to do at the moment.
  ended_success: I did "{words}".
  ended_failed: I failed at "{words}".
  ended_interrupted: I did not finish "{words}".
  steps_done: "I have done this: {steps}."
  no_steps: I had nothing to do, so I have nothing to report.
  no_history: I have done nothing yet.
  # The task under way
  going_on: I am going on with my task.
  replaced: I leave "{words}" unfinished.
  paused: I am waiting. Say "carry on" when I may.
  left_as_it_is: I have not yet shut or switched off what I meant to.
  resuming: I am going on with "{words}".
  nothing_to_resume: There is nothing to go on with.
  nothing_to_repeat: There is nothing to repeat.
  tidying_up: First I put right what is left of "{words}".
  after_the_answer: I will see to "{words}" when I have your answer.
  not_begun: I have not begun "{words}", since the task before it was not finished.
  until_stopped: I will go on until you tell me to stop.
  still_not_so: It is still not so, and I have stopped waiting for it.
  failed: "{action} failed: {error}"
  avoided: the only way is to {action}, which I must not do.
  step_speak: say "{words}"
  step_wait: wait {seconds} s
  # Times and amounts that cannot be kept
  how_far: How far? Say, for instance, "move forward half a metre".
  needs_the_answer: I cannot yet act on a wish that I first have to ask for. Have me ask, and then tell me what to bring.
  cannot_keep_to: I cannot keep to "{words}" here, so I do nothing. Could you put it another way?
  cannot_repeat: Once that is done it stays done, so I cannot do it "{words}". Should I undo it in between?
  cannot_promise: I cannot promise that. I can keep to "do not touch", "do not open" or "do not switch on" a thing.
  what_time: At what time, for "{words}"? Please say it again with the time.
  needs_argument: I need to know more for {words}. Please say it again with that.
  # Schedules
  reminder: "A reminder: {words}."
  scheduled: I will do that {time}.
  scheduled_repeatedly: I will do that until you cancel it, first {time}.
  at_time: at {time}
  at_day_and_time: on {weekday} at {time}
  appointment: '"{words}" is due {time}.'
  held: '"{words}" would be due {time}, but is held since the stop.'
  no_schedule: Nothing is scheduled.
  unscheduled: I have cancelled {words}.
  it_is_time: It is time for "{words}".
  missed: I was away when "{words}" was due, and will not do it this late.
  not_run_after_stop: It is time for "{words}", but I was stopped, so I will not do it.
  schedule_resumed: My schedule runs again.
  too_many_appointments: I have {limit} things scheduled already. Please cancel one first.
  too_often: I cannot do that more often than every {seconds} seconds.
  # A language model's program and its answer from a picture
  from_a_picture: "A language model looked at my camera's picture. I have not checked what it says: \"{words}\""
  program_then: ", then "
  program_safely: "{steps} (if I am cut short: {safely})"
  program_if: "{body} if {condition}"
  program_otherwise: "{first}, or else {body}"
  program_times: "{body} {count} times"
  program_for_ever: "{body} again and again until you say stop"
  program_until: "{body} again and again until {condition}"
  program_for_each: "do this for {things} in turn: {body}"
  program_schedule: "{body} {when}"
  program_skill: "use my skill \"{skill}\""
  program_find: "find {thing}"
  program_ask: "ask {person} {words}"
  program_tell: "tell {person} {words}"
  program_wait: "wait {amount}"
  program_whether: "check whether {statement}"
  program_where: "look where to find {statement}"
  program_how_many: "count {statement}"
  program_what: "list {statement}"
  program_who: "find out the name of {statement}"
  program_what_colour: "check the colour of {statement}"
  program_time: "check the time"
  program_date: "check the date"
  program_battery: "check my battery"
  program_is: "{thing} is {state}"
  program_exists: "there is {thing}"
  program_not: "it is not so that {statement}"
  program_yes: "the answer is yes"
  program_state_toggled_on: "on"
  program_state_toggled_off: "off"
  program_near: "near {base}"
  program_under: "under {base}"
  program_a: "any {name}"
  program_all: "every {name}"
  program_everything: "everything"
  program_me: "you"
  program_that_one: "that one"
  program_found: "what I find ({thing})"
  program_answer: "the answer"
  program_true: "yes"
  program_false: "no"
  program_m: "{count} m"
  program_deg: "{count}°"
  program_s: "{count} s"
  program_min: "{count} min"
  program_h: "{count} h"
  program_after: "in {amount}"
  program_every: "every {amount}"
  program_tomorrow: "tomorrow {time}"
  program_daily: "{time} every day"
  program_weekly: "{time} every week"
  # Lessons
  taught: I will remember that.
  taught_place: I will remember that "{name}" is at {thing}.
  step_rename: Name it "{name}"
  renamed: From now on I call {old} "{name}".
  other_room_renamed: The room that had this name is now "{name}".
  not_renamed: "I have renamed nothing: {why}"
  busy_to_rename: I rename nothing in the middle of a task. Say "pause", tell me again, and then say "carry on".
  lessons: "I was told:"
  no_lessons: I have been taught nothing.
  forget_which: "Which should I forget: {options}? Please say it with more of its words."
  forget_none: I find nothing like that. I have {options}.
  forgotten: I have forgotten {words}.
  too_many_lessons: I have been taught {limit} things already. Please have me forget one first.
  lifted: All right, that is allowed again.
  not_forbidden: That was not forbidden.
  barred: I was told that {thing} must not go to {target}.
  # Services
  ability_move: drive a distance
  ability_back_up: back up
  ability_turn: turn on the spot
  ability_turn_right: turn on the spot
  ability_wait: wait
  ability_dock: dock
  ability_undock: undock
  ability_follow: follow a person
  ability_guide: guide a person
  ability_take_picture: take pictures
