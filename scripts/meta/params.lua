---@meta
-- The native parameters. Set them in a scenario's `params`, with `--set` or in an ini file, and read them in
-- `c.params`. See docs/movement.md and docs/settings.md.

---A script's parameters are under its name, as in `c.params.glide.speed`.
---@class Params
---@field [string] Fields

-- The body ------------------------------------------------------------------------------------------------------------

---@class Params
---@field capsule_radius number cm; 34 by default
---@field capsule_half_height number cm, standing; at least the radius; 88 by default
---cm, from the radius to the standing half-height, into which range it moves unless you set it; 40 by default
---@field crouched_half_height number
---@field base_eye_height number cm above the center; crouching lowers it in proportion; 64 by default
---@field mass number kg, for impulses and forces, and for its weight on rigid bodies; 100 by default
---kg·cm/s² (100 to the newton), the most with which it pushes a body that it steers into; 75000 by default
---@field push_force number
---@field collides_with_characters boolean whether it blocks other characters and is blocked by them; true by default
---turn toward the move input in place of facing the look yaw; false by default
---@field orient_rotation_to_movement boolean
---@field rotation_rate number degrees/s of that turning; negative for at once; 360 by default

-- Walking -------------------------------------------------------------------------------------------------------------

---@class Params
---@field max_walk_speed number cm/s; also the limit of steering in the air; 600 by default
---@field max_walk_speed_crouched number cm/s; 300 by default
---@field min_analog_walk_speed number cm/s at the slightest tilt of the stick; 0 by default
---@field max_acceleration number cm/s² at full input, in every mode that steers; 2048 by default
---@field ground_friction number 1/s; how fast the velocity turns toward the input, and brakes; 8 by default
---@field braking_deceleration_walking number cm/s², with no input or over the speed limit; 2048 by default
---@field braking_friction_factor number multiplies the friction while braking, in every mode; 2 by default
---brake with `braking_friction` in place of the mode's friction; false by default
---@field use_separate_braking_friction boolean
---@field braking_friction number 1/s; 0 by default

-- Floors --------------------------------------------------------------------------------------------------------------

---@class Params
---@field max_step_height number cm; 45 by default
---@field walkable_floor_angle number degrees; a steeper slope is not a floor; 46 by default
---cm; a contact this near the capsule's rim holds it only if there is a floor below; 0 by default
---@field perch_radius_threshold number
---@field perch_additional_height number cm beyond the step height within which that floor must lie; 40 by default
---@field can_walk_off_ledges boolean false stops it at an edge; true by default
---@field can_walk_off_ledges_when_crouching boolean the same, while crouched; false by default

-- Falling and jumping -------------------------------------------------------------------------------------------------

---@class Params
---@field braking_deceleration_falling number cm/s², horizontal; 0 by default
---@field jump_z_velocity number cm/s; 600 by default
---@field jump_max_hold_time number seconds for which a held jump keeps its speed; 0 by default
---@field jump_max_count integer jumps between landings; 1 by default
---@field coyote_time number seconds after leaving a ledge in which it can still jump; 0 by default
---@field jump_buffer_time number seconds for which an early press waits for a jump to be possible; 0 by default
---@field air_control number the share of `max_acceleration` that steers a fall; at most 1 counts; 0.35 by default
---@field air_control_boost_multiplier number multiplies that at low speed; 2 by default
---cm/s of horizontal speed below which the boost applies; 25 by default
---@field air_control_boost_velocity_threshold number
---@field falling_lateral_friction number 1/s; 0 by default
---@field gravity_z number cm/s²; -980 by default
---@field gravity_scale number multiplies `gravity_z`; 1.75 by default
---@field terminal_velocity number cm/s; 4000 by default

-- Swimming and flying -------------------------------------------------------------------------------------------------

---@class Params
---@field braking_deceleration_swimming number cm/s²; 0 by default
---@field braking_deceleration_flying number cm/s²; 0 by default
---@field max_swim_speed number cm/s; 300 by default
---@field max_fly_speed number cm/s; 600 by default
---@field buoyancy number gravity in water is scaled by 1 - `buoyancy` × immersion; 1 by default
---1/s; half of it applies in flying, and that times the immersion in swimming; 0.3 by default
---@field fluid_friction number
---@field swim_surface_damping number 1/s; calms the bobbing at the surface; 12 by default
---@field swim_max_bank_height number cm above the water of the highest bank that it leaps onto; 60 by default

-- Wall-runs -----------------------------------------------------------------------------------------------------------

---@class Params
---@field wall_run_speed number cm/s along the wall; 800 by default
---@field wall_run_gravity_scale number multiplies `gravity_z`, in place of `gravity_scale`; 0.25 by default
---@field wall_run_max_fall_speed number cm/s; 200 by default
---@field wall_run_jump_push number cm/s away from the wall; 450 by default
---@field wall_run_reach number cm from the capsule's surface within which a wall counts; 40 by default

-- Climbs and vaults ---------------------------------------------------------------------------------------------------

---@class Params
---@field climbing_speed number cm/s; 100 by default
---@field climbing_acceleration number cm/s²; 300 by default
---@field climbing_braking number cm/s²; 400 by default
---@field climbing_turn_rate number degrees/s at which it turns to face the wall; 720 by default
---@field climbing_min_angle number degrees; a wall is steeper, and overhangs by less than 90 minus this; 60 by default
---@field climbing_probe_distance number cm from the capsule within which a wall is found and held; 50 by default
---@field climbing_reach number cm; the length of the rays ahead from the eyes; 100 by default
---@field climbing_ledge_height number cm above the eyes at which the wall must have ended; 50 by default
---@field climbing_ledge_depth number cm down from there within which the top must lie; 100 by default
---@field climbing_ledge_rise_speed number cm/s upward, above which it tops out; 10 by default
---@field climbing_floor_distance number cm under the feet within which a floor ends a descent; 2 by default
---@field climbing_hop_distance number cm; the length of a hop; 100 by default
---@field climbing_down_ahead number cm; the farthest ahead that it looks for the ground before an edge; 100 by default
---@field climbing_down_beyond number cm from there to where it looks for the drop; 50 by default
---@field climbing_down_ground_depth number cm down from the center within which that ground must lie; 100 by default
---@field climbing_down_drop_depth number cm down from the center that must be empty beyond the edge; 300 by default
---@field climbing_hang_depth number cm from the lip down to the feet, after climbing down; 190 by default
---@field climbing_hand_height number cm from the eyes up to the hand holds; 20 by default
---@field climbing_foot_height number cm from the feet up to the foot holds; 25 by default
---@field climbing_hold_width number cm between the left and right holds; 44 by default
---@field vault_reach number cm from the capsule's axis to the obstacle; 120 by default
---@field vault_max_height number cm, of the obstacle, which must also be higher than a step; 130 by default
---@field vault_max_depth number cm across the obstacle; 180 by default
---@field vault_max_drop number cm by which the landing may lie below the feet; 150 by default

-- Smoothing of corrections --------------------------------------------------------------------------------------------

---@class Params
---how the picture follows a correction; "Exponential" by default
---@field network_smoothing_mode "Disabled"|"Linear"|"Exponential"
---seconds that this takes; if exponential, its time constant; 0.1 by default
---@field network_simulated_smooth_location_time number
---@field network_max_smooth_update_distance number cm that the picture may trail by; 92 by default
---@field network_no_smooth_update_distance number cm of correction past which the picture snaps; 140 by default
