//! The states that no effect leaves showing.

use game::{Animator, Pose};

fn after(ticks: u32, animator: &mut Animator) -> Pose {
    (0..ticks).for_each(|_| animator.step());
    animator.pose()
}

#[test]
fn a_loop_comes_out_in_a_pose_that_only_a_reset_leaves() {
    let mut animator = Animator::default();
    animator.set_electrocuted(true);
    animator.set_electrocuted(false);
    assert_eq!(after(1000, &mut animator), Pose::Singed);
    animator.reset();
    assert_eq!(animator.pose(), Pose::Idle);
}

#[test]
fn a_fall_leads_to_getting_up() {
    let mut animator = Animator::default();
    animator.play(Pose::Fall);
    assert_eq!(
        [7, 1, 8].map(|ticks| after(ticks, &mut animator)),
        [Pose::Fall, Pose::GetUp, Pose::Idle]
    );
}

#[test]
fn the_attack_layer_leaves_the_pose_alone_and_clears_itself() {
    let mut animator = Animator::default();
    animator.attack();
    assert_eq!((after(9, &mut animator), animator.is_attacking()), (Pose::Idle, true));
    assert_eq!((after(1, &mut animator), animator.is_attacking()), (Pose::Idle, false));
}
