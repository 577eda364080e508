// Finds the deck, suit, rank and blackjack value of a card from its unsigned position in a shoe.
func.func @playing_card_shoe(%position: i16) -> (i32, i32, i32) {
  %c13_i32 = arith.constant 13 : i32
  %c4_i32 = arith.constant 4 : i32
  %c52_i32 = arith.constant 52 : i32
  %c1_i32 = arith.constant 1 : i32
  %c10_i32 = arith.constant 10 : i32
  %c0_i32 = arith.constant 0 : i32
  %c11_i32 = arith.constant 11 : i32
  %card = arith.extui %position : i16 to i32
  %run = arith.divui %card, %c13_i32 : i32
  %run_start = arith.muli %run, %c13_i32 : i32
  %rank = arith.subi %card, %run_start : i32
  %suit = arith.remsi %run, %c4_i32 : i32
  %deck = arith.divsi %card, %c52_i32 : i32
  %pips = arith.addi %rank, %c1_i32 : i32
  %capped = arith.minsi %pips, %c10_i32 : i32
  %is_ace = arith.cmpi eq, %rank, %c0_i32 : i32
  %value = arith.select %is_ace, %c11_i32, %capped : i32
  %suit_field = arith.shli %suit, %c4_i32 : i32
  %code = arith.ori %suit_field, %rank : i32
  return %deck, %code, %value : i32, i32, i32
}
