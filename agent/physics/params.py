"""The rules of a match. Fields keep rcssserver 19's names and defaults; the server's own values replace them."""

from typing import Annotated

from agent.records import Array, Record

MAX_PLAYER_TYPES = 32


class ServerParams(Record):
    ball_size: float = 0.085
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_speed_max: float = 3.0
    ball_accel_max: float = 2.7
    player_rand: float = 0.1
    player_accel_max: float = 1.0
    maxpower: float = 100.0
    minpower: float = -100.0
    maxmoment: float = 180.0
    minmoment: float = -180.0
    maxneckang: float = 90.0
    minneckang: float = -90.0
    maxneckmoment: float = 180.0
    minneckmoment: float = -180.0
    max_dash_power: float = 100.0
    min_dash_power: float = 0.0
    max_dash_angle: float = 180.0
    min_dash_angle: float = -180.0
    dash_angle_step: float = 1.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7
    stamina_max: float = 8000.0
    stamina_capacity: float = 130600.0
    recover_init: float = 1.0
    recover_dec: float = 0.002
    recover_dec_thr: float = 0.3
    recover_min: float = 0.5
    effort_dec: float = 0.005
    effort_dec_thr: float = 0.3
    effort_inc: float = 0.01
    effort_inc_thr: float = 0.6
    tackle_dist: float = 2.0
    tackle_back_dist: float = 0.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    foul_exponent: float = 10.0
    tackle_power_rate: float = 0.027
    tackle_rand_factor: float = 2.0
    max_tackle_power: float = 100.0
    max_back_tackle_power: float = 0.0
    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    catch_probability: float = 1.0
    max_catch_angle: float = 90.0
    min_catch_angle: float = -90.0
    goal_width: float = 14.02
    visible_angle: float = 90.0
    visible_distance: float = 3.0
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    audio_cut_dist: float = 50.0
    offside_active_area_size: float = 2.5
    offside_kick_margin: float = 9.15
    ckick_margin: float = 1.0
    ball_stuck_area: float = 3.0
    pen_dist_x: float = 42.5
    pen_max_goalie_dist_x: float = 14.0
    tackle_cycles: int = 10
    foul_cycles: int = 5
    catch_ban_cycle: int = 5
    goalie_max_moves: int = 2
    say_msg_size: int = 10
    simulator_step: int = 100
    slow_down_factor: int = 1
    drop_ball_time: int = 100
    half_time: int = 300
    extra_half_time: int = 100
    nr_normal_halfs: int = 2
    nr_extra_halfs: int = 2
    pen_before_setup_wait: int = 10
    pen_setup_wait: int = 70
    pen_ready_wait: int = 10
    pen_taken_wait: int = 150
    pen_nr_kicks: int = 5
    pen_max_extra_kicks: int = 5
    penalty_shoot_outs: bool = True
    pen_allow_mult_kicks: bool = True
    golden_goal: bool = False
    use_offside: bool = True
    back_passes: bool = True
    free_kick_faults: bool = True
    synch_mode: bool = False
    auto_mode: bool = False


class PlayerParams(Record):
    player_types: int = 18
    pt_max: int = 1
    subs_max: int = 3
    allow_mult_default_type: bool = False


class PlayerType(Record):
    player_speed_max: float = 1.05
    stamina_inc_max: float = 45.0
    player_decay: float = 0.4
    inertia_moment: float = 5.0
    dash_power_rate: float = 0.006
    player_size: float = 0.3
    kickable_margin: float = 0.7
    kick_rand: float = 0.1
    extra_stamina: float = 50.0
    effort_max: float = 1.0
    effort_min: float = 0.6
    kick_power_rate: float = 0.027
    foul_detect_probability: float = 0.5
    catchable_area_l_stretch: float = 1.0
    unum_far_length: float = 20.0
    unum_too_far_length: float = 40.0
    ball_vel_far_length: float = 20.0
    ball_vel_too_far_length: float = 40.0
    flag_chg_far_length: float = 20.0
    flag_chg_too_far_length: float = 40.0
    dist_noise_rate: float = 0.0125
    focus_dist_noise_rate: float = 0.0125
    land_dist_noise_rate: float = 0.00125
    land_focus_dist_noise_rate: float = 0.00125


class Rules(Record):
    server: ServerParams
    player: PlayerParams
    types: Annotated[Array[PlayerType], MAX_PLAYER_TYPES]  # a type not yet announced has the defaults
